import csv


def pick(box, label):
    box.setCurrentIndex(max(box.findText(label), box.findData(label)))
    box.activated.emit(box.currentIndex())


def selected(frame):
    return [frame.canvas.scene.words[dot] for dot in frame.canvas.scene.selected]


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
