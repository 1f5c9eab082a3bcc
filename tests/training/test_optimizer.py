import copy

import pytest

torch = pytest.importorskip("torch")

from pusoydos.training.optimizer import Optimizer  # noqa: E402


def test_it_takes_the_steps_of_pytorchs_muon_and_adam():
    torch.manual_seed(0)
    linear, rate = torch.nn.Linear, 0.01
    start = torch.nn.Sequential(linear(12, 20), torch.nn.Tanh(), linear(20, 8), linear(8, 1))
    ours, theirs = copy.deepcopy(start), copy.deepcopy(start)
    optimizer = Optimizer(ours, [ours[3]], torch.float32)
    matrices = [theirs[0].weight, theirs[2].weight]
    others = [theirs[0].bias, theirs[2].bias, *theirs[3].parameters()]
    references = [
        torch.optim.Muon(matrices, rate, 0.05, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
        torch.optim.Adam(others, rate, betas=(0.9, 0.99)),
    ]
    # Noise on every weight keeps the gradients of full rank, where rounding does not decide them.
    for _ in range(4):
        rows, noise = torch.randn(64, 12), [torch.randn_like(each) for each in start.parameters()]

        def loss(network, rows=rows, noise=noise):
            pairs = zip(network.parameters(), noise, strict=True)
            return network(rows).square().sum() + sum((each * push).sum() for each, push in pairs)

        optimizer.descend(loss(ours), rate)
        theirs.zero_grad()
        loss(theirs).backward()
        for reference in references:
            reference.step()

    networks = (start, ours, theirs)
    for before, own, expected in zip(*(each.parameters() for each in networks), strict=True):
        assert (own - expected).norm() < 0.05 * (expected - before).norm()
