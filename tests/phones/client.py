"""A phone with no browser: plain HTTP to one link."""

import gzip
import json
import socket
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage, IncompleteRead
from itertools import count
from urllib.parse import urlencode, urljoin, urlsplit

PATIENCE = 60  # seconds; only a failing test waits so long
_IDS = count()


@dataclass
class Reply:
    status: int
    headers: HTTPMessage
    raw: bytes  # as it travelled

    @property
    def body(self):
        return gzip.decompress(self.raw) if self.headers["Content-Encoding"] else self.raw

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body)


class Events:
    """A page's stream. `parts` and `revision` are the page, with every update read so far."""

    def __init__(self, connection, response):
        self._connection, self._response = connection, response
        self.status = response.status
        self.parts, self.revision, self.heard = {}, None, b""

    @property
    def refusal(self):
        return json.loads(self._response.read())["refusal"]

    @property
    def text(self):
        return "".join(self.parts.values())

    def next(self, beats=False):
        """The next event's name and data. The name is "closed" if the stream has closed."""
        name = "message"
        while line := self._line():
            field, _, value = line.decode().rstrip("\n").partition(": ")
            if field == "event":
                name = value
            elif field == "data" and name == "beat" and not beats:
                name = "message"
            elif field == "data":
                data = json.loads(value)
                if name == "message":
                    self.parts |= data["parts"]
                    self.revision = data["revision"]
                return name, data
        return "closed", None

    def until(self, words):
        """Read on until the page holds these words."""
        while words not in self.text:
            assert self.next()[0] == "message"

    def close(self):
        self._response.close()
        self._connection.close()

    def _line(self):
        try:
            line = self._response.readline()
        except (ConnectionError, IncompleteRead):
            return b""
        self.heard += line
        return line


class Phone:
    """Paths are relative to its link. Each request has a connection of its own."""

    def __init__(self, url):
        self.url, self._where = url, urlsplit(url)
        self.token = self._where.path.split("/")[2]
        self.origin = f"http://{self._where.netloc}"
        self._open = []

    def request(self, method, path="", body=None, headers=None):
        connection, response = self._send(method, path, body, headers)
        try:
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path="", headers=None):
        return self.request("GET", path, None, headers)

    def post(self, path, headers=None, **values):
        """JSON, under a new id unless one is given."""
        body = json.dumps({"id": f"id{next(_IDS)}", **values}).encode()
        return self.request("POST", path, body, {"Origin": self.origin, **(headers or {})})

    def tap(self, key, seen, tab="now", **more):
        return self.post("tap", key=key, seen=seen, tab=tab, **more)

    def photo(self, roll, data, id=None):
        query = urlencode({"roll": roll, "id": id or f"id{next(_IDS)}"})
        return self.request("POST", f"photo?{query}", data, {"Origin": self.origin})

    def ask(self, **form):
        """Send the join page's form, as a browser does."""
        return self.request("POST", "ask", urlencode(form).encode(), {"Origin": "null"})

    def events(self, tab="now", phone=""):
        """Open a stream, and read the whole page that it starts with."""
        events = Events(*self._send("GET", f"events?tab={tab}&phone={phone}", None, None))
        self._open.append(events)
        if events.status == 200:
            events.next()
        return events

    def connect(self, start=b""):
        """A bare connection that has sent this much."""
        bare = socket.create_connection((self._where.hostname, self._where.port), PATIENCE)
        self._open.append(bare)
        bare.sendall(start)
        return bare

    def head_of(self, method, path, *lines):
        """The start of a request, for `connect`."""
        first = f"{method} {urljoin(self._where.path, path)} HTTP/1.1"
        return "\r\n".join([first, f"Host: {self._where.netloc}", *lines, "", ""]).encode()

    def close(self):
        for one in self._open:
            one.close()

    def _send(self, method, path, body, headers):
        connection = HTTPConnection(self._where.hostname, self._where.port, timeout=PATIENCE)
        headers = {"Accept-Encoding": "gzip", **(headers or {})}
        connection.request(method, urljoin(self._where.path, path), body, headers)
        return connection, connection.getresponse()
