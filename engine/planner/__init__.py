"""The Set planner: the cheapest ways to shoot a Scene, or else to get ready for it.

It sees only a view. A plan counts on nothing hidden: it uses no card that is still to be turned
up and no roll, and it takes a Problem drawn on the way to be harmless.
"""

from engine.planner.forecast import Doubt, Forecast, Forecaster
from engine.planner.plans import Plan, plans
from engine.planner.thrift import best_shots, payments

__all__ = ["Doubt", "Forecast", "Forecaster", "Plan", "best_shots", "payments", "plans"]
