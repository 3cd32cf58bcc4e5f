"""Learners, as scikit-learn estimators. To add one, list it here."""

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    RandomForestRegressor,
    VotingRegressor,
)
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge, RidgeCV
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor

from scoring.learners.crf import Crf, SelectedCrf
from scoring.learners.kernel import KernelSVC, KernelSVR, RbfNetwork, implicit_columns
from scoring.learners.protocol import Learner, Method, Task
from scoring.learners.scaler import Scaler
from scoring.learners.selectors import Pls, Strongest
from scoring.learners.shrunk import AnchoredLogistic, ShrunkRidge
from scoring.learners.words import UsualRisk


def _blend(task: Task) -> Learner:
    """Kernel ridge regression and boosted trees, averaged: they err differently."""
    # A kernel on some landmark rows does as well as a support vector machine, in linear time.
    kernel = Nystroem(gamma=0.005, n_components=min(300, task.rows // 4), random_state=task.seed)
    smooth = make_pipeline(StandardScaler(), kernel, RidgeCV(np.logspace(-2, 2, 9)))
    trees = HistGradientBoostingRegressor(
        learning_rate=0.04,
        max_iter=150,
        max_depth=4,
        max_features=0.3,
        early_stopping=False,
        random_state=task.seed,
    )
    return VotingRegressor([("smooth", smooth), ("trees", trees)])


def _boosting(task: Task) -> Learner:
    return HistGradientBoostingClassifier(
        max_iter=80,
        max_depth=6,
        min_samples_leaf=100,
        max_bins=63,
        l2_regularization=10,
        early_stopping=False,
        random_state=task.seed,
    )


def _scaled(*steps: Learner) -> Learner:
    return make_pipeline(Scaler(), *steps)


def _mlp(task: Task) -> Learner:
    network = MLPRegressor(
        hidden_layer_sizes=(200,),
        max_iter=500,
        tol=1e-3,
        early_stopping=task.rows > 100,
        random_state=task.seed,
    )
    return TransformedTargetRegressor(_scaled(network), transformer=StandardScaler())


def _forest(task: Task) -> Learner:
    return RandomForestRegressor(
        100, max_features=0.33, max_samples=min(1.0, 6000 / task.rows), random_state=task.seed
    )


def _xgboost(task: Task) -> Learner:
    from xgboost import XGBRegressor  # noqa: PLC0415  (few recipes need it)

    return XGBRegressor(
        n_estimators=200,
        learning_rate=0.03,
        subsample=0.8,
        colsample_bytree=0.8,
        max_bin=64,
        random_state=task.seed,
    )


SEGMENT_LEARNERS: dict[str, Method] = {
    "ridge": Method(lambda task: ShrunkRidge(), {"alpha": [1000.0, 300.0, 100.0]}),
    "blend": Method(_blend),
    "linear": Method(lambda task: _scaled(Ridge(alpha=1e-3))),  # which allows repeated columns
    "single": Method(lambda task: _scaled(Strongest(keep=1), LinearRegression())),
    "stump": Method(lambda task: DecisionTreeRegressor(max_depth=1, random_state=task.seed)),
    "rbf": Method(lambda t: _scaled(RbfNetwork(seed=t.seed)), {"rbfnetwork__units": [10, 50]}),
    "mlp": Method(_mlp, {"regressor__mlpregressor__alpha": [3.0, 0.1]}),
    "svr": Method(lambda task: KernelSVR(implicit_columns(task.names)), {"cost": [0.5, 2.0]}),
    "pls": Method(lambda task: _scaled(Pls()), {"pls__components": [2, 4, 8]}),
    "forest": Method(_forest, {"min_samples_leaf": [5, 2]}),
    "xgboost": Method(_xgboost, {"max_depth": [3, 7]}),
}
WORD_LEARNERS: dict[str, Method] = {
    "anchored": Method(lambda task: AnchoredLogistic(alpha=300.0)),
    "logistic": Method(lambda task: _scaled(LogisticRegression(solver="newton-cholesky"))),
    "boosting": Method(_boosting),
    "crf": Method(lambda task: SelectedCrf(task.names)),
    "crf-boosted": Method(lambda task: SelectedCrf(task.names, boosted=True, seed=task.seed)),
}
_OURS = (
    AnchoredLogistic, Crf, KernelSVC, KernelSVR, Pls, RbfNetwork, Scaler, SelectedCrf, ShrunkRidge,
    Strongest, UsualRisk,
)  # fmt: skip
# What a saved model may hold beyond the types that skops trusts by itself.
TRUSTED_TYPES = [
    *(f"{kind.__module__}.{kind.__name__}" for kind in _OURS),
    "numpy.dtype",
    "sklearn.ensemble._hist_gradient_boosting.predictor.TreePredictor",
    "sklearn.neural_network._stochastic_optimizers.AdamOptimizer",
    "sklearn.tree._tree.Tree",
    "sklearn.utils._bunch.Bunch",
    "xgboost.core.Booster",
    "xgboost.sklearn.XGBRegressor",
]
