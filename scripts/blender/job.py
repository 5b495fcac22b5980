"""Runs inside Blender: blender --background --python job.py -- JOB.json

The job lists `files` to import and `renders` to make. Each mesh is reported as one line, "MESH {json}".
"""
import json
import sys

import bmesh
import bpy
import numpy
from mathutils import Vector

# The glTF importer of Blender 3.4 uses an alias that NumPy 1.24 does not have.
numpy.bool = bool

# Right, up and at the camera; colour; strength. They stand as in Terrella's own pictures, so the two can be compared.
LIGHTS = {
    "sun": ((-0.68, 0.457, 0.574), (1, 0.95, 0.88), 3.7),
    "fill": ((0.86, -0.42, 0.1), (0.45, 0.6, 1), 0.6),
}


def import_glb(path):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=path)
    return [item for item in bpy.data.objects if item.type == "MESH"]


def tangents(mesh):
    """Blender's own, which it uses instead of the file's: one for each corner, in glTF's axes."""
    if not mesh.uv_layers:
        return None
    # In Blender 3.4, the imported normals count only once this has been called.
    if hasattr(mesh, "calc_normals_split"):
        mesh.calc_normals_split()
    mesh.calc_tangents()
    return [(x, z, -y) for x, y, z in (corner.tangent for corner in mesh.loops)]


def measure(item):
    """Welds only vertices whose positions are equal, so that a hairline crack counts."""
    mesh = bmesh.new()
    mesh.from_mesh(item.data)
    firsts = {}
    targets = {vertex: firsts.setdefault(tuple(vertex.co), vertex) for vertex in mesh.verts}
    bmesh.ops.weld_verts(mesh, targetmap={copy: first for copy, first in targets.items() if copy is not first})
    return {
        "name": item.name,
        "tangents": tangents(item.data),
        "triangles": len(mesh.faces),
        "nonManifold": sum(not (edge.is_manifold and edge.is_contiguous) for edge in mesh.edges),
        "volume": mesh.calc_volume(signed=True),
    }


def from_gltf(vector):
    """Blender has +Z up."""
    x, y, z = vector
    return Vector((x, -z, y))


def add(scene, name, data, rotation):
    item = bpy.data.objects.new(name, data)
    item.rotation_euler = rotation.to_euler()
    scene.collection.objects.link(item)
    return item


def render(file, towards, size, output):
    (body,) = import_glb(file)
    scene = bpy.context.scene
    reach = max(vertex.co.length for vertex in body.data.vertices)
    back = from_gltf(towards).normalized()
    view = back.to_track_quat("Z", "Y")

    scene.camera = add(scene, "camera", bpy.data.cameras.new("camera"), view)
    scene.camera.location = 4 * reach * back
    scene.camera.data.type = "ORTHO"
    scene.camera.data.ortho_scale = 2.1 * reach
    for name, (direction, color, energy) in LIGHTS.items():
        light = add(scene, name, bpy.data.lights.new(name, "SUN"), (view @ Vector(direction)).to_track_quat("Z", "Y"))
        light.data.color, light.data.energy, light.data.angle = color, energy, 0.1
    # Cycles would shadow a coarse mesh's smooth normals with its flat faces.
    body.cycles.shadow_terminator_geometry_offset = 1
    scene.world = bpy.data.worlds.new("space")
    scene.world.color = (0.0027, 0.0034, 0.0062)

    scene.render.engine = "CYCLES"
    scene.cycles.samples = 12
    scene.cycles.max_bounces = 0
    scene.cycles.filter_width = 1.1
    # Debian's build has no denoiser.
    scene.cycles.use_denoising = False
    scene.view_settings.view_transform = "Standard"
    scene.render.dither_intensity = 0
    scene.render.resolution_x = scene.render.resolution_y = size
    scene.render.image_settings.color_mode = "RGB"
    scene.render.filepath = output
    bpy.ops.render.render(write_still=True)


with open(sys.argv[-1], encoding="utf-8") as source:
    job = json.load(source)
for path in job["files"]:
    for each in import_glb(path):
        print("MESH", json.dumps({"file": path, **measure(each)}), flush=True)
for each in job["renders"]:
    render(**each)
