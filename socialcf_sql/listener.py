"""What a job tells while it runs."""

import logging

log = logging.getLogger("socialcf_sql")


class Listener:
    """Logs notices and statements. Subclass it to show progress, as the command line does.

    An evaluation may call it from several threads.
    """

    def notice(self, text: str) -> None:
        log.warning("%s", text)

    def progress(self, label: str, done: float, total: float) -> None:
        pass

    def statement(self, step: str, sql: str) -> None:
        log.debug("%s\n%s", step, sql)
