"""The list of downloads. Nothing is fetched until a Download button is pressed."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from wordscope.core.wording import describe_size
from wordscope.io.folders import data_folder
from wordscope.storage.downloads import Download, download
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.activity import Activity
from wordscope.ui.widgets.buttons import button, icon_button
from wordscope.ui.widgets.containers import STRETCH, column, row, rule
from wordscope.ui.widgets.dialogs import confirm
from wordscope.ui.widgets.text import Text


class DownloadsDialog(QDialog):
    def __init__(
        self, session: Session, window: QWidget, activity: Activity, offered: Sequence[Download]
    ) -> None:
        super().__init__(window)
        self.setWindowTitle("Download vectors")
        self.rows = [DownloadRow(session, activity, wanted, self) for wanted in offered]
        hosts = ", ".join(dict.fromkeys(wanted.host for wanted in offered))
        close = button("Close", self.close)
        self.setLayout(
            column(
                Text("Well-known vectors and text", "name"),
                Text(f"From {hosts}. Each is checked against its checksum, and then works offline.", "label"),
                8,
                *(part for each in self.rows for part in (rule(), each)),
                rule(),
                8,
                row(Text(f"Kept in {data_folder('downloads')}", "hint"), STRETCH, close),
                margins=24,
            )
        )
        self.setFixedWidth(680)
        # A stray Enter must neither start a download nor delete one.
        close.setFocus()


class DownloadRow(QWidget):
    def __init__(self, session: Session, activity: Activity, wanted: Download, dialog: QDialog) -> None:
        super().__init__()
        self._session = session
        self._activity = activity
        self._wanted = wanted
        self._dialog = dialog
        self._job: Query[object] | None = None
        self.amount = Text(role="number")
        self.amount.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.step = button("", self._take_step)
        self.step.setFixedWidth(104)
        self.remove = icon_button("trash", f"Delete the download of {wanted.title}", self._delete)
        self.licence = Text(f"Licence: {wanted.licence}", "hint")
        about = column(Text(wanted.title, "title"), Text(wanted.description, "hint"), self.licence, spacing=2)
        self.setLayout(row(about, STRETCH, self.remove, self.amount, 4, self.step, margins=(0, 2, 0, 2)))
        self._refresh()

    def _refresh(self, job: Query[object] | None = None) -> None:
        self._job = job
        is_here, received, size = self._wanted.is_here, self._wanted.received, self._wanted.size
        self._show_share(None if is_here or not received else received / size)
        self.remove.setVisible(is_here or (received > 0 and not job))
        self.step.setText("Cancel" if job else "Open" if is_here else "Resume" if received else "Download")
        self.step.setAccessibleName(f"{self.step.text()} {self._wanted.title}")

    def _show_share(self, share: float | None) -> None:
        whole = describe_size(self._wanted.size)
        self.amount.setText(whole if share is None else f"{share:.0%} of {whole}")

    def _take_step(self) -> None:
        if self._job:
            self._job.cancel()
        elif self._wanted.is_here:
            self._open()
        else:
            job = self._activity.start(
                f"Downloading {self._wanted.title}",
                partial(download, self._wanted),
                self._arrived,
                ("Show the downloads", self._dialog.show),
                progress=lambda report: self._show_share(report.fraction),
                unfinished=self._refresh,
            )
            self._refresh(job)

    def _arrived(self, _path: Path) -> None:
        self._refresh()
        self._session.notify(f"{self._wanted.title} has been downloaded.", button=("Open", self._open))

    def _open(self) -> None:
        self._dialog.close()
        self._session.paths_requested.emit((self._wanted.path,))

    def _delete(self) -> None:
        question = f"Delete {self._wanted.title} from this computer? You can download it again."
        if confirm(self, "Delete download", question, "Delete"):
            self._session.jobs.start(self._wanted.delete, finished=lambda _: self._refresh(), owner=self)
