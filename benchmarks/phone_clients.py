"""The phones of phones.py: it reads an order on each line, and prints the answer."""

import asyncio
import io
import json
import sys
import time
from itertools import count
from pathlib import Path
from urllib.parse import urljoin

from aiohttp import ClientSession, ClientTimeout

# Seconds without an update after which no more are coming, once all have had one and until then.
QUIET, LONG_QUIET = 0.2, 2.0


class Phones:
    """Times are on the system's monotonic clock, which both processes share."""

    def __init__(self, session: ClientSession) -> None:
        self.session, self.ids = session, count()
        self.urls, self.streams, self.updated = [], [], {}

    async def connect(self, urls: list[str], tab: str) -> None:
        self.urls = urls
        for url in urls:
            response = await self.session.get(f"{url}events?tab={tab}", raise_for_status=True)
            self.streams.append(asyncio.create_task(self._listen(url, response)))

    async def disconnect(self) -> None:
        while self.streams:
            self.streams.pop().cancel()

    async def tap(self, phone: int, path: str, body: dict) -> dict:
        self.updated, sent = {}, time.monotonic()
        last = await self._post(phone, path, json=body | {"id": str(next(self.ids))})
        while time.monotonic() < (last := max([last, *self.updated.values()])) + (
            QUIET if len(self.updated) == len(self.urls) else LONG_QUIET
        ):
            await asyncio.sleep(QUIET / 3)
        return {"sent": sent, "last": last, "phones": len(self.updated)}

    async def photo(self, phone: int, roll: str, path: str) -> float:
        data, query = Path(path).read_bytes(), {"roll": roll, "id": str(next(self.ids))}
        sent = time.monotonic()
        return 1000 * (await self._post(phone, "photo", params=query, data=io.BytesIO(data)) - sent)

    async def first_load(self, phone: int, files: list[str]) -> int:
        """Bytes as they travel, headers included, up to the stream's first update."""
        size = 0
        for path in ["", *(f"/static/{name}" for name in files), "events?tab=sheet"]:
            url = urljoin(self.urls[phone], path)
            async with self.session.get(url, auto_decompress=False) as response:
                size += sum(len(name) + len(value) + 4 for name, value in response.raw_headers)
                if path.startswith("events"):
                    size += len(await response.content.readuntil(b"}\n\n"))
                else:
                    size += len(await response.read())
        return size

    async def _post(self, phone: int, path: str, **what) -> float:
        async with self.session.post(self.urls[phone] + path, **what) as response:
            answer = await response.json()
        assert not answer["refusal"], answer["refusal"]
        return time.monotonic()

    async def _listen(self, url: str, response) -> None:
        async with response:
            async for line in response.content:
                if line.startswith(b"data: ") and json.loads(line[6:]):
                    self.updated[url] = time.monotonic()


async def main() -> None:
    async with ClientSession(read_bufsize=2**20, timeout=ClientTimeout()) as session:
        phones = Phones(session)
        while line := await asyncio.to_thread(sys.stdin.readline):
            what, arguments = json.loads(line)
            print(json.dumps(await getattr(phones, what)(**arguments)), flush=True)
        await phones.disconnect()


if __name__ == "__main__":
    asyncio.run(main())
