"""The clock of one awaited seat."""

from bot.services.players import quiet_hours
from bot.services.players.quiet_hours import Quiet
from engine.common.durations import MINUTE
from engine.common.stored import Stored

_NUDGES = 3


class TotalClock(Stored):
    """A seat's time for the whole game, as it stood when the seat was last asked."""

    left: float
    hours: Quiet | None
    """Fixed, so that moving them gains nothing."""


class SeatDeadline(Stored):
    prompt: int
    allowance: float | None
    """Seconds of running time that the clock has when it next starts."""
    hours: quiet_hours.Quiet | None = None
    """As they were when the prompt opened, so that changing them gains nothing."""
    resumes: float | None = None
    """After a free undo, the deadline that the move had."""
    paused: bool = False
    nudge_every: float | None = None
    """With no deadline, the time between reminders."""
    reserve: float | None = None
    """What a total clock holds beyond this wait. At 0, the deadline loses the game."""

    started: float | None = None
    deadline: float | None = None
    remind_at: float | None = None
    reminded: int = 0

    @property
    def due(self) -> float | None:
        """When the timer is to wake for this seat: for its reminder, or else for its deadline."""
        return self.remind_at or self.deadline

    def deadline_from(self, posted: float) -> float | None:
        if self.deadline or self.paused or not self.allowance:
            return self.deadline
        if self.resumes:
            return max(self.resumes, posted + min(self.allowance, MINUTE))
        return quiet_hours.after(posted, self.allowance, self.hours)

    def start(self, now: float) -> None:
        self.started, self.deadline = now, self.deadline_from(now)
        self.plan_reminder(now)

    def plan_reminder(self, now: float) -> None:
        """One reminder with a quarter of the time left or, with no deadline, a few at intervals."""
        self.remind_at = None
        if self.deadline:
            left = quiet_hours.running(now, self.deadline, self.hours)
            if left >= MINUTE and not self.reminded:
                self.remind_at = quiet_hours.after(now, left * 0.75, self.hours)
        elif self.nudge_every and self.reminded < _NUDGES:
            self.remind_at = quiet_hours.after(now, self.nudge_every * (self.reminded + 1), self.hours)

    def stop(self, now: float) -> None:
        if self.deadline:
            self.allowance, self.resumes = max(1, quiet_hours.running(now, self.deadline, self.hours)), None
        self.started = self.deadline = self.remind_at = None

    def give_back(self, down_since: float, now: float) -> float:
        """Leave the clock with the time that it had when the bot went down. Returns how long that cost it."""
        if not (self.deadline and self.started and self.allowance) or self.deadline <= down_since:
            return 0
        since = max(down_since, self.started)
        left = max(quiet_hours.running(since, self.deadline, self.hours), min(self.allowance, MINUTE))
        if (later := quiet_hours.after(now, left, self.hours)) - self.deadline < 1:
            return 0
        self.deadline = later
        self.plan_reminder(now)
        return now - since

    def clock_left(self, now: float) -> float:
        left = quiet_hours.running(now, self.deadline, self.hours) if self.deadline else self.allowance
        return (self.reserve or 0) + (left or 0)

    def draw_on(self, clock: TotalClock, now: float) -> None:
        allowed = self.allowance
        if allowed and self.resumes:
            allowed = max(MINUTE, quiet_hours.running(now, self.resumes, self.hours))
        self.allowance, self.resumes = max(1, min(allowed or clock.left, clock.left)), None
        self.reserve = max(0, clock.left - self.allowance)

    def extend(self, seconds: float) -> None:
        if self.deadline:
            self.deadline = quiet_hours.after(self.deadline, seconds, self.hours)
            self.remind_at = self.remind_at and quiet_hours.after(self.remind_at, seconds, self.hours)
        elif self.allowance:
            self.allowance, self.resumes = self.allowance + seconds, self.resumes and self.resumes + seconds
