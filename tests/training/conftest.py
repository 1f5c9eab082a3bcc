import pytest

from pusoydos.bots.master import weights as master_weights


@pytest.fixture
def learner(tmp_path):
    """About to tune the shipped weights."""
    pytest.importorskip("torch")
    from pusoydos.training.run import Run
    from pusoydos.training.settings import Settings

    return Run(tmp_path, Settings(deals=1), start=master_weights.shipped()).learner.eval()
