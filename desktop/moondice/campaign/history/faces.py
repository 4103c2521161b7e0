"""How often each face has come up, counted from the journal."""

from moondice.campaign.storage.file import CampaignFile
from moondice.rules.dice import DieKind, Source

Faces = dict[DieKind, list[int]]

# Left out: called throws, which name only their best dice, and dice that the app rolled.
_COUNT = """
SELECT json_extract(die.value, '$.kind'), json_extract(die.value, '$.value'), count(*)
FROM journal, json_each(journal.receipt, '$.roll.throw.dice') AS die
WHERE NOT undone AND NOT superseded
    AND NOT json_extract(receipt, '$.roll.throw.called')
    AND json_extract(receipt, '$.roll.throw.source') != ?
GROUP BY 1, 2
"""


def count_faces(file: CampaignFile) -> Faces:
    """For each kind of real die, the number of 1s, 2s and so on."""
    counts = {(kind, face): seen for kind, face, seen in file.rows(_COUNT, Source.ROLLED.value)}
    kinds: tuple[DieKind, ...] = ("ordinary", "moon")
    return {kind: [counts.get((kind, face), 0) for face in range(1, 7)] for kind in kinds}
