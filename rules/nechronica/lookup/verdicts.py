"""/rule's yes or no: reads the question, and has it played as a scene or a shape."""

from contextlib import suppress
from functools import lru_cache, partial

from engine.common.language import spoken
from engine.common.refusal import Refusal
from engine.game.ruleset import AnyRuleset
from engine.parts.lookups import Verdict
from rules.nechronica.lookup import guards, ordering, reading, shapes
from rules.nechronica.lookup.question import Question
from rules.nechronica.lookup.scenes import SCENES
from rules.nechronica.lookup.scenes.scene import Scene
from rules.nechronica.lookup.stage import Settings, Stage
from rules.nechronica.model.settings import NechronicaSettings


def decide(ruleset: AnyRuleset, typed: str, settings: NechronicaSettings) -> Verdict | None:
    question = reading.read(typed)
    if question is None:
        return None
    changed = settings.model_dump(exclude_defaults=True, exclude={"level", "odds"})
    spelt = {True: "on", False: "off"}
    table = tuple((k.replace("_", "-"), spelt.get(v, v)) for k, v in changed.items())
    return _decide(ruleset, question, table, spoken())


def scene_of(question: Question) -> Scene | None:
    return next((scene for scene in SCENES if scene.fits(question)), None)


@lru_cache(maxsize=1024)
def _decide(ruleset: AnyRuleset, question: Question, settings: Settings, language: str) -> Verdict | None:
    """The language is only a key, since a verdict is worded."""
    staging = partial(Stage, ruleset, settings)
    with suppress(Refusal):  # The table's settings may rule the staging out.
        if scene := scene_of(question):
            return scene.verdict(question, staging)
        verdicts = (each.decide(staging, question) for each in (ordering, guards, shapes))
        return next(filter(None, verdicts), None)
    return None
