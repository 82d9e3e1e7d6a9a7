"""Running experiments on offers."""

from pathlib import Path
from typing import Annotated

import typer

from tact.assistant import clock
from tact.assistant.cli.opening import existing_shop
from tact.assistant.errors import TactError
from tact.assistant.experiments.measures import GOALS

app = typer.Typer()
experiment = typer.Typer(help="Find out whether offers help.", no_args_is_help=True)
app.add_typer(experiment, name="experiment")

Arms = Annotated[
    str,
    typer.Option(
        help="Policies, the control first: model, always, never, rules, random, random:0.3, threshold:0.4 or"
        " version:spqi-2, with commas between"
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON")]
WEIGHTS_HELP = "One number for each arm, such as 9,1"


@experiment.command()
def start(
    name: str,
    arms: Arms,
    weights: Annotated[str | None, typer.Option(help=f"{WEIGHTS_HELP}; by default, even")] = None,
    goal: Annotated[str, typer.Option(help=f"What the verdict rests on: {', '.join(GOALS)}")] = GOALS[0],
) -> None:
    """Split customers between offer policies. A running Tact follows at once."""
    from tact.assistant.experiments import lifecycle
    from tact.assistant.terminal import messages

    shares = None if weights is None else _numbers(weights)
    started = lifecycle.start(existing_shop(), name, _words(arms), clock.now(), weights=shares, goal=goal)
    messages.print(f"Started {name}: {', '.join(started.arms[1:])} against {started.arms[0]}.")


@experiment.command()
def reweight(name: str, weights: Annotated[str, typer.Argument(help=WEIGHTS_HELP)]) -> None:
    """Change how new customers are split. Those already enrolled keep their arm."""
    from tact.assistant.experiments import lifecycle
    from tact.assistant.terminal import messages

    lifecycle.reweight(existing_shop(), name, _numbers(weights))
    messages.print(f"New customers of {name} are now split {weights}.")


@experiment.command()
def stop(name: str) -> None:
    """End an experiment. Everyone returns to the shop's own policy."""
    from tact.assistant.experiments import lifecycle
    from tact.assistant.terminal import messages

    lifecycle.stop(existing_shop(), name, clock.now())
    messages.print(f"Stopped {name}.")


@experiment.command(name="list")
def show_all() -> None:
    """Print each experiment's first day, state, name and arms."""
    from tact.assistant.experiments import lifecycle

    with existing_shop().db.read() as connection:
        for each in lifecycle.newest_first(connection):
            state = "simulated" if each.simulated else "running" if each.running else "stopped"
            print(f"{each.started:%Y-%m-%d}  {state:9}  {each.name}  {','.join(each.arms)}")


@experiment.command(name="report")
def show_report(name: str, json: Json = False) -> None:
    """Print the result so far. It may be read as often as you like."""
    from tact.assistant.experiments.printing import print_report
    from tact.assistant.experiments.report import report

    print_report(report(existing_shop(), name, clock.now()), json=json)


@experiment.command(name="plan")
def show_plan(
    baseline: Annotated[float, typer.Argument(help="The share of customers who add today, such as 0.10")],
    target: Annotated[float, typer.Argument(help="The share that would be worth knowing of, such as 0.12")],
    arms: Annotated[int, typer.Option(help="How many arms, the control included")] = 2,
) -> None:
    """Print how many customers an experiment needs."""
    from tact.assistant.experiments.planner import plan

    print(*plan(baseline, target, arms).describe(), sep="\n  ")


@experiment.command(name="what-if")
def show_what_if(
    threshold: Annotated[float, typer.Argument(help="The score needed for an offer, from 0 to 1")],
) -> None:
    """Estimate from the log what another threshold for add-to-list offers would have done."""
    from tact.assistant.experiments.what_if import what_if

    print(*what_if(existing_shop(), threshold).describe(), sep="\n  ")


@app.command(name="simulate")
def show_simulation(
    arms: Arms = "never,always,model",
    keep: Annotated[Path | None, typer.Option(help="A new folder in which to keep the simulated shop")] = None,
    json: Json = False,
) -> None:
    """Run an experiment on the demo shop's simulated shoppers. Your own shop gains only the report."""
    from tact.assistant.experiments.printing import print_report
    from tact.assistant.shop import open_shop
    from tact.assistant.simulation.experiment import simulate

    print_report(simulate(open_shop(), _words(arms), keep), json=json)


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _numbers(text: str) -> list[float]:
    try:
        return [float(word) for word in _words(text)]
    except ValueError:
        raise TactError(f"Weights are numbers with commas between, such as 9,1, not {text!r}.") from None
