from rules.nechronica.model import events
from rules.nechronica.views.summary import summary
from tests.support.nechronica_party import Battle, ada, grim


def test_a_part_lost_in_the_story_is_no_casualty_of_the_battle():
    staked = events.Broke(unit="Ada", count=2, parts=["Fist", "Jaw"], left=10)
    wounded = events.Broke(unit="Ada", count=1, parts=["Foot"], left=9)
    told = [staked, events.RoundBegan(round=1, ap={}), wounded]
    assert "the Dolls lost 1 part." in summary(Battle(ada(), grim()).state, told)[0]
