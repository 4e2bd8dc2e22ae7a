"""The catalogue of methods, and the description of one way to cluster usages."""

from dataclasses import dataclass, field, replace
from typing import Any

from wsi_explorer.clustering import ALGORITHMS
from wsi_explorer.errors import SettingsError, either
from wsi_explorer.options import Option, advice, option, options, options_by_name, parse, values_of
from wsi_explorer.usages import context, pair_graphs, senseclusters, snn, substitutes, word_graphs

METHODS = {
    method.name: method
    for method in (
        context.METHOD,
        substitutes.METHOD,
        senseclusters.METHOD,
        word_graphs.WORD_OVERLAP,
        snn.SNN,
        snn.SNN_GR,
        word_graphs.SWCC,
        word_graphs.HYPERLEX,
        pair_graphs.EDGE_HYPERLEX,
        pair_graphs.COLLOCATIONS,
        word_graphs.HYPERGRAPH,
    )
}
"""In the order of the app's menu. The first is the default."""

USABLE_ALGORITHMS = {name: algorithm for name, algorithm in ALGORITHMS.items() if not algorithm.needs_target}


@dataclass(frozen=True)
class UsageSettings:
    """Make one with `UsageSettings.of(...)`. None means the method's own choice."""

    method: str = option(next(iter(METHODS)), "Method", "How the usages are grouped.", choices=METHODS)
    algorithm: str | None = option(None, "Algorithm", "How the method's graph is divided.", choices=USABLE_ALGORITHMS)
    max_clusters: int | None = option(
        None, "Most groups", "Auto is 8 for context and substitutes, and no limit for the published methods.", 1, 200
    )
    min_size: int = option(2, "Smallest group", "Usages in smaller groups are left unassigned.", 1, 50)
    seed: int = option(0, "Seed", "Fixes the choices of a random method.", 0, 2**32 - 1)
    parameters: Any = field(default_factory=next(iter(METHODS.values())).parameters)
    """The method's own settings."""
    tuning: tuple[tuple[str, Any], ...] = ()
    """The graph algorithm's own settings, as far as they were given."""

    @classmethod
    def of(cls, **values: object) -> "UsageSettings":
        return cls().changed(**values)

    def changed(self, **values: object) -> "UsageSettings":
        """A copy with some values replaced. A new method or algorithm starts from its defaults."""
        general = parse(UsageSettings, {name: v for name, v in values.items() if name in options(UsageSettings)})
        method, before = METHODS[general.get("method", self.method)], self
        if method.name != self.method:
            before = replace(self, algorithm=None, parameters=method.parameters(), tuning=())
        if general.get("algorithm") and not method.algorithm:
            raise SettingsError(f"The method {method.name} has an algorithm of its own. Leave algorithm out.")
        after = replace(before, **general)
        own = {name: value for name, value in values.items() if name in options(method.parameters)}
        rest = {name: value for name, value in values.items() if name not in general and name not in own}
        for name in rest.keys() - after.algorithm_options().keys():
            raise SettingsError(after._misfit(name))
        tuning = dict(before.tuning) if after.chosen_algorithm == before.chosen_algorithm else {}
        tuning |= {name: after.algorithm_options()[name].parse(value) for name, value in rest.items()}
        parameters = replace(after.parameters, **parse(method.parameters, own))
        return replace(after, parameters=parameters, tuning=tuple(sorted(tuning.items())))

    def _misfit(self, name: str) -> str:
        if users := usage_options().get(name):
            return f"{name} does not apply to {self.method}. It is a setting of {either(users)}."
        applicable = [*options(UsageSettings), *options(METHODS[self.method].parameters), *self.algorithm_options()]
        return f"“{name}” is not a setting of {self.method}. {advice(name, applicable)}"

    @property
    def chosen_algorithm(self) -> str | None:
        return self.algorithm or METHODS[self.method].algorithm

    def algorithm_options(self) -> dict[str, Option]:
        return options(ALGORITHMS[self.chosen_algorithm].parameters) if self.chosen_algorithm else {}

    def algorithm_parameters(self) -> Any:
        method = METHODS[self.method]
        defaults = method.algorithm_defaults if self.chosen_algorithm == method.algorithm else {}
        return ALGORITHMS[self.chosen_algorithm or ""].parameters(**{**defaults, **dict(self.tuning)})

    def to_dict(self) -> dict[str, Any]:
        """Keywords that give these settings again."""
        tuned = values_of(self.algorithm_parameters()) if self.chosen_algorithm else {}
        return values_of(self) | {"algorithm": self.chosen_algorithm} | values_of(self.parameters) | tuned

    def differences(self) -> dict[str, Any]:
        """The fewest keywords that give these settings again."""
        defaults = values_of(UsageSettings()) | values_of(type(self.parameters)())
        given = values_of(self) | values_of(self.parameters)
        return {name: value for name, value in given.items() if value != defaults[name]} | dict(self.tuning)

    def __str__(self) -> str:
        return ", ".join(f"{name}={value}" for name, value in ({"method": self.method} | self.differences()).items())


def usage_options() -> dict[str, dict[str, Option]]:
    """Each method's and algorithm's own options: by the option's name, then by its owner's."""
    return options_by_name({name: each.parameters for name, each in (USABLE_ALGORITHMS | METHODS).items()})
