"""A rigid body: its mass, how that mass is spread, and a shape to draw."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import fsum

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..geometry import shapes
from ..geometry.shapes import Mesh
from ..inputs import ROUND_OFF, Array, frozen
from . import principal
from .principal import Principal
from .rotations import rotation

# How thick a flat body is drawn, as a fraction of its width.
DRAWN_THICKNESS = 0.03
MOST_POINTS_DRAWN = 24


@dataclass(frozen=True, eq=False, repr=False)
class Body:
    """A rigid body in n ≥ 2 dimensions. Build one with the class methods below.

    Attributes:
        mass: The total mass.
        dyadic: D = ∫ x xᵀ dm, about the centre of mass, in the axes given.
        inertia_tensor: I = tr(D)·1 − D, likewise.
        centre: Where the centre of mass lies, in the coordinates given.
        notes: What `read_mesh` had to decide about its file, such as to close a hole.
    """

    mass: float
    dyadic: Array
    inertia_tensor: Array
    centre: Array
    principal: Principal
    meshes: tuple[Mesh, ...] = ()
    notes: tuple[str, ...] = ()
    semiaxes: Array | None = None  # of its surface, if that is an ellipsoid along its axes

    def __post_init__(self) -> None:
        for array in (self.dyadic, self.inertia_tensor, self.centre):
            frozen(array)

    @classmethod
    def from_dyadic(cls, dyadic: ArrayLike, mass: float = 1.0) -> Body:
        """From D = ∫ x xᵀ dm about the centre of mass, in any dimension and any axes.

        >>> Body.from_dyadic(np.diag([3, 2, 1])).principal_moments
        array([3., 4., 5.])
        """
        D = inputs.symmetric_matrix(dyadic, "The inertia dyadic")
        axes = principal.of_dyadic(D)
        if axes.spreads[-1] < -ROUND_OFF * abs(axes.spreads[0]):
            raise ValueError(
                f"The inertia dyadic has the negative eigenvalue {axes.spreads[-1]:g}, but each "
                "eigenvalue is ∫ x² dm along an axis. (In 3-D this is the triangle inequality.) "
                "Check the signs of the entries."
            )
        return cls(inputs.positive(mass, "mass"), D, principal.tensor_of(D), np.zeros(len(D)), axes)

    @classmethod
    def from_inertia_tensor(
        cls, tensor: ArrayLike, mass: float = 1.0, allow_unphysical: bool = False
    ) -> Body:
        """From the 3 × 3 tensor I about the centre of mass; off the diagonal, Iᵢⱼ = −∫ xᵢxⱼ dm."""
        I = inputs.symmetric_matrix(tensor, "The inertia tensor")
        if len(I) != 3:
            raise ValueError("An inertia tensor is 3 × 3. In other dimensions use from_dyadic.")
        axes = principal.of_tensor(I)
        I1, I2, I3 = axes.moments
        if I1 < 0:
            raise ValueError(
                f"A principal moment is negative ({I1:g}), but a moment is a sum of mass times "
                "distance squared. Check the signs of the entries."
            )
        if I3 - (I1 + I2) > ROUND_OFF * I3 and not allow_unphysical:
            raise ValueError(
                f"The principal moments {I1:.12g}, {I2:.12g} and {I3:.12g} break the triangle "
                "inequality: I₁ + I₂ − I₃ = 2∫ x₃² dm cannot be negative, so no real body has "
                "them. To study the equations anyway, pass allow_unphysical=True."
            )
        D = 0.0 - I
        (x, y, z) = I.diagonal()
        np.fill_diagonal(D, [fsum(terms) / 2 for terms in ((y, z, -x), (z, x, -y), (x, y, -z))])
        return cls(inputs.positive(mass, "mass"), D, I, np.zeros(3), axes)

    @classmethod
    def from_moments(
        cls, moments: ArrayLike, mass: float = 1.0, allow_unphysical: bool = False
    ) -> Body:
        """From the principal moments about x, y and z, in any order of size.

        >>> Body.from_moments([3, 2, 4])
        Body(3-D, mass 1, principal moments 2, 3, 4)
        """
        tensor = np.diag(inputs.vector(moments, "moments"))
        return cls.from_inertia_tensor(tensor, mass, allow_unphysical)

    @classmethod
    def from_points(cls, positions: ArrayLike, masses: ArrayLike) -> Body:
        """From point masses, one row of `positions` each: D = Σ m x xᵀ about their centre.

        >>> Body.from_points([[0, 0], [4, 0]], [3, 1]).centre
        array([1., 0.])
        """
        points = inputs.numbers(positions, "positions")
        if points.ndim != 2:
            raise ValueError("positions must have one row of coordinates for each point.")
        inputs.check_dimension(points.shape[1])
        m = inputs.vector(masses, "masses (one for each point)", len(points))
        if (m < 0).any() or not m.any():
            raise ValueError("No mass can be negative, and at least one must be positive.")
        centre = m @ points / m.sum()
        x = points - centre
        meshes: tuple[Mesh, ...] = ()
        if len(centre) == 3 and len(m) <= MOST_POINTS_DRAWN and x.any():
            radii = 0.18 * np.linalg.norm(x, axis=1).max() * np.cbrt(m / m.max())
            balls = (shapes.ellipsoid_mesh([radius] * 3, segments=12) for radius in radii)
            meshes = tuple(ball.moved(shift=place) for ball, place in zip(balls, x, strict=True))
        return replace(cls.from_dyadic((x.T * m) @ x, m.sum()), centre=centre, meshes=meshes)

    @classmethod
    def box(cls, sides: ArrayLike, mass: float = 1.0) -> Body:
        """A uniform box in any dimension: λᵢ = M sᵢ²/12.

        >>> Body.box([1, 2, 3], mass=12)
        Body(3-D, mass 12, principal moments 5, 10, 13)
        """
        return cls._uniform(_lengths(sides, "sides") ** 2 / 12, mass)

    @classmethod
    def ellipsoid(cls, semiaxes: ArrayLike, mass: float = 1.0) -> Body:
        """A uniform solid ellipsoid in any dimension: λᵢ = M aᵢ²/(n + 2)."""
        a = _lengths(semiaxes, "semiaxes")
        return cls._uniform(a**2 / (len(a) + 2), mass, shapes.ellipsoid_mesh(_visible(a)), a)

    @classmethod
    def shell(cls, radius: float, mass: float = 1.0) -> Body:
        """A thin hollow sphere: I = 2Mr²/3."""
        a = np.full(3, inputs.positive(radius, "radius"))
        return cls._uniform(a**2 / 3, mass, shapes.ellipsoid_mesh(a), a)

    @classmethod
    def cone(cls, radius: float, height: float, mass: float = 1.0) -> Body:
        """A uniform solid cone along z: λ = M (3r²/20, 3r²/20, 3h²/80).

        Its apex is at the origin, and so at `-cone.centre` from the centre of mass.
        """
        r, h = inputs.positive(radius, "radius"), inputs.positive(height, "height")
        mesh = shapes.revolved_mesh([(0, -3 * h / 4), (r, h / 4), (0, h / 4)], segments=32)
        cone = cls._uniform([3 * r**2 / 20, 3 * r**2 / 20, 3 * h**2 / 80], mass, mesh)
        return cone.placed([0, 0, 3 * h / 4])

    @classmethod
    def cylinder(cls, radius: float, length: float, mass: float = 1.0) -> Body:
        """A uniform solid cylinder along z: λ = M (r²/4, r²/4, h²/12)."""
        r, h = inputs.positive(radius, "radius"), inputs.positive(length, "length")
        return cls._uniform([r**2 / 4, r**2 / 4, h**2 / 12], mass, shapes.cylinder_mesh(r, h))

    @classmethod
    def disc(cls, radius: float, mass: float = 1.0) -> Body:
        """A thin uniform disc in the xy plane: I₃ = M r²/2."""
        r = inputs.positive(radius, "radius")
        mesh = shapes.cylinder_mesh(r, 2 * r * DRAWN_THICKNESS)
        return cls._uniform([r**2 / 4, r**2 / 4, 0], mass, mesh, np.array([r, r, 0]))

    @classmethod
    def ring(cls, radius: float, mass: float = 1.0) -> Body:
        """A thin hoop in the xy plane: I₃ = M r²."""
        r = inputs.positive(radius, "radius")
        return cls._uniform(
            [r**2 / 2, r**2 / 2, 0], mass, shapes.ring_mesh(r, 0.15 * r), np.array([r, r, 0])
        )

    @classmethod
    def _uniform(
        cls,
        mean_squares: ArrayLike,
        mass: float,
        mesh: Mesh | None = None,
        semiaxes: Array | None = None,
    ) -> Body:
        dyadic = inputs.positive(mass, "mass") * np.diag(mean_squares)
        meshes = () if mesh is None else (mesh,)
        return replace(cls.from_dyadic(dyadic, mass), meshes=meshes, semiaxes=semiaxes)

    @classmethod
    def joined(cls, parts: Sequence[Body]) -> Body:
        """One body from placed parts, by the parallel-axis theorem. Overlaps count twice.

        >>> cube = Body.box([1, 1, 1], mass=3)
        >>> Body.joined([cube.placed([-1, 0, 0]), cube.placed([1, 0, 0])])
        Body(3-D, mass 6, principal moments 1, 7, 7)
        """
        are_bodies = isinstance(parts, Sequence) and all(isinstance(part, Body) for part in parts)
        if not are_bodies or len({part.dimension for part in parts}) != 1:
            raise ValueError("Give a list of one or more bodies, all of the same dimension.")
        mass = sum(part.mass for part in parts)
        centre = np.sum([part.mass * part.centre for part in parts], axis=0) / mass
        dyadic = np.sum([part.dyadic_about(centre - part.centre) for part in parts], axis=0)
        meshes = [mesh.moved(shift=part.centre - centre) for part in parts for mesh in part.shape]
        return replace(cls.from_dyadic(dyadic, mass), centre=centre, meshes=tuple(meshes))

    @classmethod
    def t_handle(cls) -> Body:
        """A steel T-handle in SI units: the bar along x, the stem along y, its middle axis."""
        bar = cls.cylinder(0.008, 0.100, mass=0.160).placed(attitude=_Z_TO_X)
        stem = cls.cylinder(0.008, 0.045, mass=0.072).placed([0, 0.0305, 0], _Z_TO_Y)
        return cls.joined([bar, stem])

    @classmethod
    def top(cls) -> Body:
        """A toy top in SI units, along z with its tip at the origin: its pivot is `-top.centre`."""
        wheel = cls.cylinder(0.030, 0.008, mass=0.090).placed([0, 0, 0.030])
        foot = cls.cylinder(0.003, 0.026, mass=0.005)
        return cls.joined([foot.placed([0, 0, 0.013]), wheel, foot.placed([0, 0, 0.047])])

    @classmethod
    def racket(cls) -> Body:
        """A tennis racket in SI units: the handle along x, the face in the xy plane."""
        handle = cls.cylinder(0.015, 0.40, mass=0.15).placed([0.20, 0, 0], _Z_TO_X)
        return cls.joined([handle, cls.ring(0.14, mass=0.16).placed([0.54, 0, 0])])

    def placed(self, at: ArrayLike | None = None, attitude: ArrayLike | None = None) -> Body:
        """This body turned by `attitude` about its centre of mass, with that centre put `at`."""
        centre = self.centre if at is None else inputs.vector(at, "at", self.dimension)
        R = inputs.rotation_matrix(attitude, "attitude", self.dimension)
        return replace(
            self,
            dyadic=R @ self.dyadic @ R.T,
            inertia_tensor=R @ self.inertia_tensor @ R.T,
            centre=centre,
            principal=self.principal._replace(axes=frozen(R @ self.principal.axes)),
            meshes=tuple(mesh.moved(R) for mesh in self.meshes),
            semiaxes=_turned_semiaxes(self.semiaxes, R),
        )

    def without(self, part: Body) -> Body:
        """What is left when a placed part is cut out: its mass and its dyadic are subtracted.

        Give the part the mass that is removed. The body is still drawn whole.

        >>> Body.disc(2, mass=4).without(Body.disc(1, mass=1).placed([1, 0, 0])).centre.round(4)
        array([-0.3333,  0.    ,  0.    ])
        """
        check_is_body(part, "A cut", self.dimension)
        if part.mass >= self.mass:
            raise ValueError("The part must be lighter than the body: give it the mass cut out.")
        mass = self.mass - part.mass
        centre = (self.mass * self.centre - part.mass * part.centre) / mass
        whole = self.dyadic_about(centre - self.centre)
        dyadic = whole - part.dyadic_about(centre - part.centre)
        if np.linalg.eigvalsh(dyadic)[0] < -ROUND_OFF * np.trace(dyadic):
            raise ValueError(
                "That would leave a negative spread of mass, so the part is not inside the body, "
                "or is denser than the body."
            )
        meshes = tuple(mesh.moved(shift=self.centre - centre) for mesh in self.shape)
        return replace(self.from_dyadic(dyadic, mass), centre=centre, meshes=meshes)

    def about(self, pivot: ArrayLike) -> Body:
        """A body with the inertia that this one has about `pivot`, from its centre of mass."""
        # The dyadic keeps a needle's digits, but that of an unphysical body would be refused.
        if self.dimension != 3 or self.dyadic_eigenvalues[-1] >= 0:
            return self.from_dyadic(self.dyadic_about(pivot), self.mass)
        tensor = self.inertia_tensor_about(pivot)
        return self.from_inertia_tensor(tensor, self.mass, allow_unphysical=True)

    def dyadic_about(self, point: ArrayLike) -> Array:
        """D + M p pᵀ: the dyadic about the point p, measured from the centre of mass."""
        p = inputs.vector(point, "point", self.dimension)
        return self.dyadic + self.mass * np.outer(p, p)

    def inertia_tensor_about(self, point: ArrayLike) -> Array:
        """I + M (|p|²·1 − p pᵀ): the tensor about the point p, measured from the centre of mass."""
        p = inputs.vector(point, "point", self.dimension)
        return self.inertia_tensor + self.mass * principal.tensor_of(np.outer(p, p))

    @property
    def dimension(self) -> int:
        """n, the dimension of the space that the body lives in."""
        return len(self.dyadic)

    @property
    def principal_moments(self) -> Array:
        """The eigenvalues of the inertia tensor, ascending."""
        return self.principal.moments

    @property
    def principal_axes(self) -> Array:
        """The principal axes as columns, in the order of the moments, with determinant +1."""
        return self.principal.axes

    @property
    def dyadic_eigenvalues(self) -> Array:
        """λᵢ = ∫ xᵢ² dm along each of `principal_axes`, and therefore descending."""
        return self.principal.spreads

    @cached_property
    def shape(self) -> tuple[Mesh, ...]:
        """Surfaces about the centre of mass; failing any, the uniform box of the same inertia."""
        if self.meshes:
            return self.meshes
        sides = np.sqrt(12 * self.dyadic_eigenvalues.clip(0) / self.mass)
        return (shapes.box_mesh(_visible(sides)).moved(self.principal_axes),)

    def __repr__(self) -> str:
        if self.dimension == 3:
            name, values = "principal moments", self.principal_moments
        else:
            name, values = "dyadic eigenvalues", self.dyadic_eigenvalues
        listed = ", ".join(f"{value:.6g}" for value in values)
        notes = "".join(f"; {note}" for note in self.notes)
        return f"Body({self.dimension}-D, mass {self.mass:.6g}, {name} {listed}{notes})"


# Quarter turns, rounded so that parts laid along the axes keep an exactly diagonal dyadic.
_Z_TO_X = rotation([0, np.pi / 2, 0]).round()
_Z_TO_Y = rotation([-np.pi / 2, 0, 0]).round()


def _turned_semiaxes(semiaxes: Array | None, R: Array) -> Array | None:
    """Those of a turned ellipsoid, if it still lies along the axes."""
    if semiaxes is None:
        return None
    S = R * semiaxes**2 @ R.T
    S[np.abs(S) < ROUND_OFF * S.max()] = 0.0
    return None if np.triu(S, 1).any() else np.sqrt(S.diagonal())


def _lengths(value: ArrayLike, name: str) -> Array:
    lengths = inputs.flat_if_column(inputs.numbers(value, name))
    if lengths.ndim != 1 or (lengths < 0).any():
        raise ValueError(f"{name} must be a list of lengths, one for each axis, none negative.")
    inputs.check_dimension(len(lengths))
    return lengths


def _visible(lengths: Array) -> Array:
    return np.maximum(lengths, DRAWN_THICKNESS * lengths.max())


def check_is_body(body: Body, task: str = "", dimension: int | None = None) -> None:
    """Refuse anything but a Body, of the dimension that `task` needs."""
    if not isinstance(body, Body):
        raise ValueError("The body must be an rb.Body, such as rb.Body.from_moments([1, 2, 3]).")
    if dimension not in (None, body.dimension):
        raise ValueError(f"{task} needs a {dimension}-D body, and this one is {body.dimension}-D.")


def check_can_turn(body: Body, task: str = "", dimension: int | None = None) -> None:
    """As `check_is_body`, and also refuse a body with no inertia in some plane."""
    check_is_body(body, task, dimension)
    least = body.principal_moments[0] if body.dimension == 3 else body.dyadic_eigenvalues[-2:].sum()
    if least <= 0:
        raise ValueError(
            "This body has zero inertia in one plane, as an ideal rod has about its own line, so "
            "its angular momentum does not determine its spin. Give it some thickness."
        )
