"""Builds a course with markers and exports it: blender -b -P export_course.py -- FOLDER."""

import math
import sys

import bpy
import numpy

# Debian's glTF exporter still uses this name, which Debian's NumPy has dropped.
numpy.bool = bool

Triple = tuple[float, float, float]


def named(name: str) -> bpy.types.Object:
    bpy.context.object.name = name
    return bpy.context.object


def box(name: str, centre: Triple, size: Triple, tilt: float = 0) -> bpy.types.Object:
    bpy.ops.mesh.primitive_cube_add(size=1, location=centre, rotation=(math.radians(tilt), 0, 0))
    bpy.context.object.scale = size
    return named(name)


def concave_floor() -> None:
    """An L, so that the notch at x > 4, y > 4 is a drop."""
    outline = [(-20, -20), (20, -20), (20, 4), (4, 4), (4, 30), (-20, 30)]
    mesh = bpy.data.meshes.new("Floor")
    mesh.from_pydata([(x, y, 0) for x, y in outline], [], [range(len(outline))])
    bpy.context.collection.objects.link(bpy.data.objects.new("Floor", mesh))


def build() -> None:
    """Blender's +Y, which a player of yaw 0 faces, leads along the course."""
    concave_floor()
    bpy.ops.mesh.primitive_cone_add(
        radius1=0.3, depth=1, location=(0, -10, 0), rotation=(-math.pi / 2, 0, math.radians(30))
    )
    named("Spawn.001")
    box("Curtain-NoCol.001", (0, -4, 1), (4, 0.1, 2))
    box("TRIGGER_gate", (0, -2, 1), (4, 1, 2))
    box("Ramp", (0, 5, 0), (-4, 8, 0.2), tilt=15)
    box("Wall", (0, 16, 2), (7, 0.5, 4))
    box("kill_pit", (12, 17, -6), (16, 26, 2))
    box("prop_crate", (-10, -10, 0.5), (1, 1, 1))


def build_movers() -> None:
    lift = box("platform_lift", (-10, 0, 0.1), (3, 3, 0.2))
    lift["speed"] = 1.5
    bpy.ops.object.empty_add(location=(-10, 0, 4.1))
    waypoint = named("waypoint")
    bpy.context.view_layer.update()
    waypoint.parent = lift
    waypoint.matrix_parent_inverse = lift.matrix_world.inverted()
    bpy.ops.mesh.primitive_uv_sphere_add(radius=0.7, location=(-14, -10, 2))
    named("prop_ball")["mass"] = 3
    bpy.ops.mesh.primitive_cylinder_add(radius=0.4, depth=1.2, location=(-14, -14, 2))
    named("prop_barrel")
    bpy.ops.object.empty_add(location=(3, -12, 0), rotation=(0, 0, math.radians(-90)))
    named("spawn.002")


def main() -> None:
    folder = sys.argv[-1]
    bpy.ops.wm.read_factory_settings(use_empty=True)
    build()
    bpy.ops.export_scene.gltf(filepath=f"{folder}/course.glb")
    bpy.ops.export_scene.gltf(filepath=f"{folder}/course.gltf", export_format="GLTF_SEPARATE")
    bpy.ops.wm.obj_export(filepath=f"{folder}/course.obj")
    bpy.ops.export_scene.gltf(filepath=f"{folder}/z_up.glb", export_yup=False)
    build_movers()
    bpy.ops.export_scene.gltf(filepath=f"{folder}/movers.glb", export_extras=True)


main()
