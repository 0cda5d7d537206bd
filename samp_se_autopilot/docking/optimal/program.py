"""A nonlinear program whose parameters and bounds have names."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import casadi as ca
import numpy as np
from numpy.typing import ArrayLike

from samp_se_autopilot.docking.optimal.dynamics import Array, Symbols

NEARLY = 0.005  # the most by which an answer may break a scaled row

# Fatrop is a little faster, but its inertia correction can loop for ever on a bad problem.
IPOPT = {
    "print_level": 0,
    "sb": "yes",
    "max_iter": 100,  # a count and not a time, so that every run gives the same answer
    "mu_init": 0.003,
    "theta_max_fact": 10,
    "tol": 1e-2,
    "compl_inf_tol": 1e-3,
    # The problem comes scaled, and each answer is checked by flying it.
    "nlp_scaling_method": "none",
    "mumps_scaling": 0,
    "mumps_permuting_scaling": 0,
    "min_refinement_steps": 0,
    "fast_step_computation": "yes",
}


class Program:
    """Built once, and solved for many ships."""

    def __init__(self) -> None:
        self._parameters: dict[str, Symbols] = {}
        self._rows: list[Symbols] = []
        self._equality: list[bool] = []

    def parameter(self, name: str, rows: int = 1, columns: int = 1) -> Symbols:
        self._parameters[name] = ca.SX.sym(name, rows, columns)
        return self._parameters[name]

    def zero(self, expression: Symbols) -> None:
        self._add(expression, is_equality=True)

    def at_most(self, expression: Symbols, limit: Symbols) -> None:
        self._add(expression - limit, is_equality=False)

    def at_least(self, expression: Symbols, limit: Symbols) -> None:
        self._add(limit - expression, is_equality=False)

    def compile(self, variables: Symbols, cost: Symbols, stage_size: int) -> None:
        """The variables come in stages, which are much alike."""
        parameters = ca.veccat(*self._parameters.values())
        cost, rows = ca.cse([cost, ca.vertcat(*self._rows)])
        problem = {"x": variables, "p": parameters, "f": cost, "g": rows}
        weight, multipliers = ca.SX.sym("weight"), ca.SX.sym("multipliers", rows.numel())
        jacobian = ca.jacobian(rows, variables)
        hessian = ca.triu(ca.hessian(weight * cost + ca.dot(multipliers, rows), variables)[0])
        given = [variables, parameters]
        options = {
            "ipopt": IPOPT,
            "jac_g": _interleaved(given, [rows], jacobian, stage_size),
            "hess_lag": _interleaved([*given, weight, multipliers], [], hessian, stage_size),
            "print_time": False,
            "show_eval_warnings": False,
            "calc_lam_p": False,
            "no_nlp_grad": True,
        }
        self._solver: Any = ca.nlpsol("plan", "ipopt", problem, options)

    def solve(
        self, values: Mapping[str, ArrayLike], guess: Array, low: Array, high: Array
    ) -> Array | None:
        """None if it ends far from any solution. One that is near may still be worth flying."""
        parameters = np.concatenate([np.ravel(values[name]) for name in self._parameters])
        floor = np.where(self._equality, 0.0, -math.inf)
        found = self._solver(x0=guess, p=parameters, lbx=low, ubx=high, lbg=floor, ubg=0.0)
        rows = found["g"].full().ravel()
        violation = np.maximum(rows, floor - rows).max()
        return found["x"].full().ravel() if violation < NEARLY else None

    def _add(self, expression: Symbols, is_equality: bool) -> None:
        self._rows.append(expression)
        self._equality += [is_equality] * expression.numel()


def _interleaved(inputs: list[Symbols], first: list[Symbols], matrix: Symbols, period: int) -> Any:
    """A function for some `first` outputs and a matrix, which it fills in across the stages.

    CasADi interprets its sums in the order of the outputs. When like entries come together, the
    processor foresees each next instruction, and the same sums take half as long.
    """
    pattern = matrix.sparsity()
    columns = np.array(pattern.get_col())
    places = np.arange(len(columns)) - np.array(pattern.colind())[columns]
    order = np.lexsort((places, columns % period))
    shuffled = ca.Function("shuffled", inputs, [matrix.nz[order.tolist()], *first])
    given = shuffled.mx_in()
    entries, *others = shuffled.call(given)
    restored = ca.sparsity_cast(entries[np.argsort(order).tolist()], pattern)
    return ca.Function("derivative", given, [*others, restored])
