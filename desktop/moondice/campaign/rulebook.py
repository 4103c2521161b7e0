"""The one place where the core meets its variants."""

from moondice.rules.core.book import CORE
from moondice.rules.engine.rulebook import Rulebook
from moondice.rules.hacks import VARIANTS

RULEBOOK = Rulebook(CORE, VARIANTS)
