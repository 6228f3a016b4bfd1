import gc
import weakref

from helpers import Feedback, box, make_layer, run


class ClosedDialog:
    def __init__(self):
        self.cycle = self


def test_a_run_collects_nothing_that_is_older_than_itself():
    dialogs = [ClosedDialog()]
    dialog = weakref.ref(dialogs[0])
    seen = []

    class Collecting(Feedback):
        def setProgress(self, percent):
            if not seen:
                dialogs.clear()
                gc.collect()
                seen.append(dialog() is not None)

    squares = make_layer([box(0, 0, 10, 10)])
    run("buildingstats", Collecting(), INPUT=squares, BUILDINGS=squares)
    assert seen == [True]
    gc.collect()
    assert dialog() is None
