"""What services need from a front end."""

from typing import Literal, Protocol

from bot.messages import Message
from bot.services.transaction import Place

Cause = Literal["busy", "forbidden", "gone", "rejected", "no-message"]
Obstacle = Literal["no-access", "locked", "permission"]
"""Why a channel is forbidden."""


class Undelivered(Exception):
    """busy: try again soon. forbidden: not until someone gives the bot its rights back. gone: the channel
    no longer exists. rejected: this content will never do. no-message: what was to be edited is deleted.

    `retry_after` is the number of seconds that Discord has told us to wait, if it has.
    """

    def __init__(
        self, cause: Cause, detail: str = "", obstacle: Obstacle = "permission", retry_after: float | None = None
    ) -> None:
        super().__init__(f"{cause}: {detail}")
        self.cause = cause
        self.obstacle = obstacle
        self.retry_after = retry_after


class FrontEnd(Protocol):
    async def send(self, place: Place, message: Message, nonce: str) -> int:
        """Post a message and return its id. A repeated nonce must not post twice."""

    def rechecking(self, since: float, after_message: int) -> "FrontEnd":
        """A front end for a row that may have been posted already, since this time and after this message.

        It looks for each message before it sends it.
        """

    async def edit(self, place: Place, message_id: int, message: Message) -> None: ...

    async def delete(self, place: Place, message_id: int) -> None: ...

    def may_draw(self) -> bool:
        """Whether the next post may have a picture."""

    async def whisper(self, user_id: int, message: Message, nonce: str) -> None: ...

    async def open_thread(self, place: Place, message_id: int, name: str) -> int:
        """The id of this message's thread, which is made unless it has one."""

    async def rename_thread(self, thread: Place, name: str) -> None: ...

    async def archive_thread(self, thread: Place) -> None: ...
