"""Bringing what files hold into the campaign, as one move."""

from collections import Counter
from hashlib import sha256
from itertools import count as count_from
from typing import Any, cast

from moondice.campaign.exchange.found import Arrival, ImportRemark, Sheet
from moondice.campaign.exchange.knowing_again import match
from moondice.campaign.exchange.names import loose_key, some_of
from moondice.campaign.exchange.report import (
    Answer,
    OverwriteQuestion,
    Report,
    describe_change,
    describe_new,
)
from moondice.rules.core.character.abilities import NarrowAbility
from moondice.rules.core.character.advancement import CREW_XP_BOXES, mark_crew_xp
from moondice.rules.core.crew.factions import with_counted_hold
from moondice.rules.engine.game import Draft, tidy
from moondice.rules.engine.moves import Move, move_kind
from moondice.rules.engine.prompts import ask_once
from moondice.rules.frozen import Entity, Frozen, Id
from moondice.rules.model.campaign import kind_of
from moondice.rules.model.character import Character
from moondice.rules.model.clock import Clock
from moondice.rules.model.cohort import Cohort
from moondice.rules.model.crew import CREW, Crew
from moondice.rules.model.faction import Faction
from moondice.rules.model.origins import Origin, Origins
from moondice.rules.model.pending import Line
from moondice.rules.words import count

# Each kind points only at those before it, apart from ties to people and a clock's partner.
_KINDS = ("faction", "character", CREW, "npc", "cohort", "clock")
_WORDS = {CREW: ("crew sheet", ""), "npc": ("person", "people")}
# Fields that a replaced character or crew keeps if the imported file leaves them empty.
_KEPT_FIELDS = ("player", "portrait", "notes", "hacks")


class Delivery(Frozen):
    """What one spreadsheet, or one file from another tool, holds."""

    name: str
    arrivals: tuple[Arrival, ...] = ()
    remarks: tuple[ImportRemark, ...] = ()


@move_kind
def import_files(
    draft: Draft,
    source: str,
    own: tuple[Move, ...],
    deliveries: tuple[Delivery, ...],
    answers: dict[str, Answer],
    otherwise: Answer = "keep",
) -> Report:
    """`own` are the moves that add Moondice's own files. `answers` are by question id."""
    for one in own:
        one(draft)
    merger = _Merger(draft, answers, otherwise)
    report = merger.report
    report.added += [line.text for line in draft.lines]
    for number, delivery in enumerate(deliveries):
        merger.take(number, delivery)
    counts = merger.finish()
    if counts:
        # Secret, since even a count would tell the players that the GM's notes have changed.
        draft.name(f"From {source}: {counts}", secret=True)
    elif len(own) > 1:
        draft.name(f"From {source}")
    report.title = draft.title or (report.added.pop(0) if report.added else "")
    return report


class _Merger:
    """Takes one delivery after another into a draft, and then reports the net change."""

    def __init__(self, draft: Draft, answers: dict[str, Answer], otherwise: Answer) -> None:
        self._draft, self._answers, self._otherwise = draft, answers, otherwise
        self._start = draft.campaign
        self._origins = dict(self._start.origins.of if self._start.origins else {})
        self._seen: dict[Id, None] = {}
        self._replaced: set[Id] = set()
        self._given: dict[tuple[Id, str], str] = {}  # the file that last gave each field
        self._file = ""
        self.report = Report()

    def take(self, number: int, delivery: Delivery) -> None:
        self._file = delivery.name
        for remark in delivery.remarks:
            self._remark(remark.sort, remark.text)
        arrivals = {one.sheet.id: one for one in delivery.arrivals}
        ids, declined = {CREW: CREW}, set[Id]()
        for kind in _KINDS:
            these = [one for one in arrivals.values() if kind_of(one.sheet.id) == kind]
            these = self._without_followers(these, arrivals, declined)
            matched = match(self._draft.campaign, self._origins, these, ids) if these else {}
            if kind in ("character", CREW):
                declined |= self._ask(number, these, matched)
                these = [one for one in these if one.sheet.id not in declined]
            ids |= self._ids_for(kind, these, matched)
        # A file of one character or crew has only sketches of the NPCs tied to that sheet.
        # Those must not overwrite what the campaign has on them.
        sheets = [one.sheet for one in arrivals.values() if isinstance(one.sheet, Character | Crew)]
        sketches = {tie.npc for tie in sheets[0].ties} if len(sheets) == 1 else set()
        changes: dict[Id, Sheet] = {}
        orders = count_from(max((c.order for c in self._draft.campaign.clocks.values()), default=0))
        next(orders)
        for local, arrival in arrivals.items():
            if local in ids and local not in declined:
                id, new = ids[local], _with_ids(arrival.sheet, ids)
                old = changes.get(id) or cast("Sheet | None", self._draft.campaign.get(id))
                if old is None and isinstance(new, Clock):
                    new = new.but(visibility="hidden", order=next(orders))
                changes[id] = self._merged(arrival, old, new, local in sketches)
        # Apply the changes together: one by one would take quadratic time.
        self._draft.campaign = self._draft.campaign.replacing(changes)
        self._seen |= dict.fromkeys(changes)

    def finish(self) -> str:
        """Fill in the report, and give its counts in words; empty if nothing has changed."""
        draft, report = self._draft, self.report
        self._follow_the_rules()
        new: Counter[str] = Counter()
        lines, updated = [], 0
        for id in self._seen:
            old, now = (cast("Sheet | None", one.get(id)) for one in (self._start, draft.campaign))
            if now is None or now == old:
                report.unchanged += [now.name] if now else []
                continue
            if old is None or (isinstance(old, Crew) and _is_blank(old)):
                new[kind_of(id)] += 1
                report.added.append(text := describe_new(draft, now))
            else:
                updated += 1
                report.changed.append(text := describe_change(draft, old, now))
            lines.append(Line(text=text, about=id, secret=True))
        others = [one for one in draft.campaign.cohorts.values() if one.id not in self._seen]
        if CREW in self._replaced and draft.crew != self._start.crew and others:
            names = some_of(one.name for one in others)
            report.changed.append(f"The crew keeps the cohorts that no file has: {names}")
        report.crew = draft.crew.name if CREW in self._seen else ""
        if not lines:
            return ""
        for id in self._replaced:
            self._origins[id] = self._origins[id].but(left=self._digest(id))
        draft.lines += lines
        if self._origins:
            draft.put(Origins(of=self._origins))
        words = [(new[kind], *_WORDS.get(kind, (kind, ""))) for kind in _KINDS if new[kind]]
        counts = [count(n, f"new {one}", many and f"new {many}") for n, one, many in words]
        return ", ".join([*counts, f"{updated} updated"] if updated else counts)

    def _follow_the_rules(self) -> None:
        """Open the prompts and make the changes that the rules require of the imported sheets."""
        draft, said = self._draft, len(self._draft.lines)
        changed = [id for id in self._seen if draft.campaign.get(id) != self._start.get(id)]
        draft.touched |= dict.fromkeys(changed)
        for id in (id for id in changed if id in self._replaced):
            sheet = draft.crew if id == CREW else draft.character(id)
            for perk in (perk for perk in sheet.abilities if perk.choose):
                ask_once(
                    draft, NarrowAbility.id, id, who="" if id == CREW else id, ability=perk.name
                )
        if CREW in changed and (xp := draft.crew.xp) >= CREW_XP_BOXES:
            draft.put(draft.crew.but(xp=0))
            mark_crew_xp(draft, xp)
        tidy(draft)
        self.report.changed += [f"By the rules: {line.text}" for line in draft.lines[said:]]

    def _ask(self, number: int, arrivals: list[Arrival], matched: dict[Id, Id]) -> set[Id]:
        """Ask about each arrival that would overwrite a played sheet. Gives the ids declined.

        An arrival that is to be added as a second sheet is removed from `matched`.
        """
        declined = set()
        for arrival in arrivals:
            local, name = arrival.sheet.id, arrival.sheet.name
            if local not in matched or self._may_replace(matched[local], arrival):
                continue
            ours, id = self._draft.name_of(matched[local]), f"{number}/{local}"
            options: dict[Answer, str] = {"keep": "Keep ours", "replace": "Replace ours"}
            if local != CREW:
                options["add"] = "Add a second sheet"
            answer = self._answers.get(id, self._otherwise)
            answer = answer if answer in options else "keep"
            text = f"{self._file} has {name}, and this campaign has its own sheet for {ours}."
            self.report.questions.append(OverwriteQuestion(id, text, options, answer))
            if answer == "keep":
                declined.add(local)
                self._remark("left out", f"{name}, so that our sheet for {ours} stays as it is.")
            elif answer == "add":
                del matched[local]
        return declined

    def _may_replace(self, id: Id, arrival: Arrival) -> bool:
        """Whether to replace without asking: a blank crew, or a sheet unchanged since import."""
        ours, origin = self._draft.campaign.get(id), self._origins.get(id)
        if isinstance(ours, Crew) and _is_blank(ours):
            return True
        if origin is None or id in self._seen or origin.left != self._digest(id):
            return False
        if origin.key and arrival.key:
            return origin.key == arrival.key
        return loose_key(self._draft.name_of(id)) == loose_key(arrival.sheet.name)

    def _without_followers(
        self, these: list[Arrival], arrivals: dict[Id, Arrival], declined: set[Id]
    ) -> list[Arrival]:
        """The cohorts, clocks and people that come only with a declined sheet stay out too."""
        if not declined:
            return these
        tied: dict[bool, set[Id]] = {True: set(), False: set()}
        for local, one in arrivals.items():
            tied[local in declined] |= {tie.npc for tie in getattr(one.sheet, "ties", ())}

        def follows(sheet: Sheet) -> bool:
            owner = getattr(sheet, "owner", None) or (CREW if isinstance(sheet, Cohort) else "")
            return owner in declined or sheet.id in tied[True] - tied[False]

        if names := [one.sheet.name for one in these if follows(one.sheet)]:
            self._remark("left out", f"{some_of(names)}, with the sheet that brings them.")
        return [one for one in these if not follows(one.sheet)]

    def _ids_for(self, kind: str, arrivals: list[Arrival], matched: dict[Id, Id]) -> dict[Id, Id]:
        """The campaign's id for each arrival. A faction or person that is repeated gets one id."""
        campaign, ids = self._draft.campaign, dict(matched)
        numbers = count_from(campaign.ids.highest.get(kind, 0) + 1)
        earlier = {loose_key(one.sheet.name): one for one in arrivals if one.sheet.id in matched}
        for one in arrivals:
            if one.sheet.id in ids:
                continue
            first = earlier.setdefault(loose_key(one.sheet.name), one)
            two_people = kind == "npc" and first.key and one.key and first.key != one.key
            two_rows = first.place and one.place and not one.key
            if first is one or kind not in ("faction", "npc"):
                ids[one.sheet.id] = f"{kind}-{next(numbers)}"
            elif two_people or two_rows:
                ids[one.sheet.id] = f"{kind}-{next(numbers)}"
                names = f"“{first.sheet.name}” and “{one.sheet.name}”"
                self._remark("guessed", f"{names} are taken to be two, as the file lists both.")
            else:
                ids[one.sheet.id] = ids[first.sheet.id]
        return ids

    def _merged(self, arrival: Arrival, old: Sheet | None, new: Sheet, sketch: bool) -> Sheet:
        origin = self._origins.get(new.id, Origin())
        # If the other tool's id matches, a different name means that it was renamed in that tool.
        renamed = bool(arrival.gives and arrival.key and arrival.key == origin.key) and not sketch
        if isinstance(new, Character | Crew):
            given = _digest_of([new])
            untouched = old is not None and origin.left == self._digest(new.id)
            self._origins[new.id] = origin.but(key=arrival.key, given=given)
            self._replaced.add(new.id)
            if old is None:
                return new
            if untouched and origin.given == given:
                return old
            lacking = [key for key in _KEPT_FIELDS if not getattr(new, key, True)]
            return new.but(**{key: getattr(old, key) for key in lacking})
        if arrival.key and not (origin.key and (sketch or not arrival.gives)):
            self._origins[new.id] = Origin(key=arrival.key)
        if old is not None:
            new = self._updated(old, new, arrival.gives, renamed, sketch)
        if not sketch:
            self._given |= {(new.id, key): self._file for key in arrival.gives}
        if isinstance(new, Faction) and arrival.counted_hold is not None:
            return with_counted_hold(self._draft, new, arrival.counted_hold) or new
        return new

    def _updated(
        self, old: Sheet, new: Sheet, gives: tuple[str, ...], renamed: bool, sketch: bool
    ) -> Sheet:
        fields: dict[str, Any] = {}
        for key in gives:
            ours, theirs = getattr(old, key), getattr(new, key)
            # Cells are trimmed on reading, so text that differs only in outer spaces stays.
            alike_text = isinstance(ours, str) and theirs in ("", ours.strip())
            if key in ("id", "name", "visibility", "order") or alike_text or ours == theirs:
                continue
            if not (sketch and ours):
                fields[key] = theirs
                if self._given.get((old.id, key), self._file) != self._file:
                    earlier = self._given[old.id, key]
                    self._remark("guessed", f"“{key}” of {old.name} is taken over {earlier}’s.")
            elif str(theirs) not in str(ours):
                self._remark("left out", f"“{key}” of {old.name}, as this campaign has its own.")
        if renamed and loose_key(old.name) != loose_key(new.name):
            fields["name"] = new.name
        if isinstance(old, Clock):
            fields["filled"] = min(fields.get("filled", old.filled), fields.get("size", old.size))
        return old.but(**fields)

    def _digest(self, id: Id) -> str:
        """A digest of a sheet and its cohorts, as they are now."""
        campaign = self._draft.campaign
        cohorts = [one for one in campaign.cohorts.values() if (one.owner or CREW) == id]
        return _digest_of([*filter(None, [campaign.get(id)]), *cohorts])

    def _remark(self, sort: str, text: str) -> None:
        remarks = self.report.guessed if sort == "guessed" else self.report.left_out
        remarks.append(f"{self._file}: {text}")


def _is_blank(crew: Crew) -> bool:
    return crew.but(hacks={}) == Crew()


def _digest_of(entities: list[Entity]) -> str:
    """Defaults are left out, so that a field added in a later version does not change a digest."""
    text = "".join(one.model_dump_json(exclude_defaults=True) for one in entities)
    return sha256(text.encode()).hexdigest()[:16]


def _with_ids(sheet: Sheet, ids: dict[Id, Id]) -> Sheet:
    """The sheet with the campaign's ids. References to what was not imported are dropped."""
    fields: dict[str, Any] = {"id": ids[sheet.id]}
    for key in ("faction", "owner", "partner"):
        if hasattr(sheet, key):
            fields[key] = ids.get(getattr(sheet, key))
    if isinstance(sheet, Character | Crew):
        ties = (tie.but(npc=ids[tie.npc]) for tie in sheet.ties if tie.npc in ids)
        fields["ties"] = tuple(dict.fromkeys(ties))
    if isinstance(sheet, Crew):
        fields["claims"] = tuple(one.but(owner=ids.get(one.owner or "")) for one in sheet.claims)
    return sheet.but(**fields)
