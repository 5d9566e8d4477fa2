"""Production Meetings: pitch in secret, reveal together, play one, save one, discard the rest."""

from functools import lru_cache, partial
from itertools import combinations

from engine.content import Content
from engine.effects import ideas
from engine.effects.run import Pending, Run, chore, handles
from engine.state import Decision, Meeting, Option
from engine.terms import PITCHES, listed
from engine.tuples import without
from engine.vocabulary.instant import HoldMeeting


def _meeting(run: Run) -> Meeting:
    assert run.state.meeting
    return run.state.meeting


@lru_cache(maxsize=1024)
def _trio_option(content: Content, roles: tuple[str, ...], seats: tuple[int, ...]) -> Option:
    titles = listed(content.roles[roles[seat]].title for seat in seats)
    return Option("".join(str(seat + 1) for seat in seats), titles, seats=seats)


@handles(HoldMeeting)
def _hold_meeting(run: Run, _: HoldMeeting) -> None:
    state = run.state
    if state.meeting:  # one called from within another follows it
        after = [step.task for step in state.agenda].index("close_meeting") + 1
        state.agenda = (*state.agenda[:after], run.step, *state.agenda[after:])
        return

    able = [seat for seat, hand in enumerate(state.hands) if hand]
    if "blind_pitches" in state.laws.switches:
        able = []
    trios = list(combinations(able, min(PITCHES, len(able))))
    pitchers = run.pick("Who pitches?", trios, partial(_trio_option, run.content, state.roles))
    # A hand of one card leaves nothing to decide.
    state.pitches = tuple((s, state.hands[s][0]) for s in pitchers if len(state.hands[s]) == 1)
    state.meeting = Meeting(pitchers, tuple(s for s in pitchers if len(state.hands[s]) > 1))
    run.did("meeting", "called a Production Meeting")
    run.then("await_pitches", "reveal_pitches", "play_pitch", "save_pitch", "close_meeting")


@chore("await_pitches")
def _await_pitches(run: Run) -> None:
    if waiting := _meeting(run).waiting:
        raise Pending(Decision("pitch", waiting, "Pitch an Idea.", private=True))


def pitch(run: Run, idea: str) -> None:
    meeting = _meeting(run)
    run.state.pitches = tuple(sorted((*run.state.pitches, (run.seat, idea))))
    run.state.meeting = meeting._replace(waiting=without(meeting.waiting, run.seat))
    run.did("pitch", "pitched an Idea")


@chore("reveal_pitches")
def _reveal_pitches(run: Run) -> None:
    """The Ideas are listed in the order of their pitchers, and then those from the deck."""
    state = run.state
    for seat, idea in state.pitches:
        ideas.take_from_hand(run, seat, idea)
    pitched = tuple(idea for _, idea in state.pitches)
    pitched += ideas.draw_ideas(run, PITCHES - len(pitched))
    state.meeting, state.pitches = _meeting(run)._replace(ideas=pitched), ()
    run.note(
        "pitches", f"the pitches are {listed(map(state.title_of, pitched))}", *pitched, reveals=True
    )


@chore("play_pitch")
def _play_pitch(run: Run) -> None:
    state, meeting = run.state, _meeting(run)
    if meeting.played >= (2 if "two_plays" in state.laws.switches else 1):
        return
    if choices := ideas.playable(state, meeting.ideas):
        idea = run.pick("Play which Idea?", choices, run.card_option)
        left = without(meeting.ideas, idea)
        if left and len(choices) == 1:
            run.note("idea", f"only {state.title_of(idea)} can be played, so it must be")
        state.meeting = meeting._replace(ideas=left, played=meeting.played + 1)
        ideas.play(run, idea)
        run.then("play_pitch")
    elif not meeting.played:
        run.note("idea", "none of them can be played")


@chore("save_pitch")
def _save_pitch(run: Run) -> None:
    state, meeting = run.state, _meeting(run)
    if "no_saving" in state.laws.switches:
        return
    idea = run.pick(
        "Save one on the To Do list for later?",
        [*meeting.ideas, None],
        lambda idea: run.card_option(idea) if idea else Option("-", "Save nothing", "🗑️"),
    )
    if idea:
        ideas.save(run, idea)
        state.meeting = meeting._replace(ideas=without(meeting.ideas, idea))


@chore("close_meeting")
def _close_meeting(run: Run) -> None:
    ideas.discard(run, *_meeting(run).ideas)
    run.state.meeting = None
    for seat in range(run.state.players):  # hands may have changed owners since the pitch
        run.then("draw_ideas", seat=seat)
    run.fire("meeting")
