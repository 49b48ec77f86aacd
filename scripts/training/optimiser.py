"""Gradient descent for the networks: Muon for the hidden layers, and Adam for the rest.

Muon learns more than Adam from the same examples here. PyTorch's own works in bfloat16, which a
processor without that type does twenty times more slowly than float32.
"""

from collections.abc import Mapping

import torch

from netcards.bots.bits import Array

_MOMENTUM = 0.9
_WARM_UP_STEPS = 20
_NOT_HIDDEN = ("card", "holders", "lengths", "logit")


class Optimiser:
    def __init__(self, start: Mapping[str, Array], rate: float, decay: float) -> None:
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        self.weights = {
            name: torch.tensor(values, dtype=torch.float32, requires_grad=True)
            for name, values in start.items()
        }
        self._rate = rate
        self._decay = decay
        self._steps = 0
        self._momenta = {
            name: torch.zeros_like(layer)
            for name, layer in self.weights.items()
            if layer.ndim == 2 and name not in _NOT_HIDDEN
        }
        others = [layer for name, layer in self.weights.items() if name not in self._momenta]
        self._adam = torch.optim.Adam(others, fused=True)

    def arrays(self) -> dict[str, Array]:
        return {name: layer.detach().numpy().copy() for name, layer in self.weights.items()}

    @torch.no_grad()
    def step(self, progress: float) -> None:
        """Follow the gradients, at a rate that falls to zero as `progress` goes from 0 to 1."""
        self._steps += 1
        rate = self._rate * min(self._steps / _WARM_UP_STEPS, 1 - progress)
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for name, momentum in self._momenta.items():
            layer = self.weights[name]
            if layer.grad is None:
                continue
            momentum.lerp_(layer.grad, 1 - _MOMENTUM)
            change = _orthogonal(layer.grad.lerp(momentum, _MOMENTUM))
            # This scale gives a step the size of Adam's, so that one rate serves both.
            scale = max(layer.shape) ** 0.5 / 5
            layer.mul_(1 - rate * self._decay)
            layer.sub_(change, alpha=rate * scale)
        for layer in self.weights.values():
            layer.grad = None


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    """The matrix with its singular values brought near 1, by Newton-Schulz iteration."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(5):
        square = matrix @ matrix.T
        factor = torch.addmm(square, square, square, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, factor, matrix, beta=3.4445)
    return matrix
