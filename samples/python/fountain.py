#!/usr/bin/env python3
"""Plays an effect through ctypes, and prints its draw list as text: fountain.py LIBMOTE EFFECT"""
import sys
from ctypes import CDLL, POINTER, Structure, byref, c_float, c_uint32, c_void_p, create_string_buffer, sizeof


class View(Structure):
    """The start of MoteView. Its size tells the library that the rest is left out."""
    _fields_ = [("struct_size", c_uint32), ("view", c_float * 16), ("projection", c_float * 16)]


class Billboard(Structure):
    _fields_ = [("position", c_float * 3), ("rotation", c_float), ("size", c_float * 2), ("color", c_uint32), ("look", c_uint32)]


mote = CDLL(sys.argv[1])
for function in mote.mote_effect_load, mote.mote_world_create, mote.mote_draw_list_create:
    function.restype = c_void_p
mote.mote_draw_list_billboards.restype = POINTER(Billboard)

messages = create_string_buffer(4096)
effect = c_void_p(mote.mote_effect_load(sys.argv[2].encode(), None, messages))
if not effect:
    sys.exit(messages.value.decode())
world = c_void_p(mote.mote_world_create(None))
mote.mote_spawn(world, effect, None, None)
mote.mote_world_step(world, 180)

# An orthographic camera that sees 10 m each way.
view = View(sizeof(View), projection=(0.1, 0, 0, 0, 0, 0.1, 0, 0, 0, 0, -0.1, 0, 0, 0, 0, 1))
draw_list = c_void_p(mote.mote_draw_list_create())
mote.mote_draw_list_build(draw_list, world, byref(view))
count = c_uint32()
billboards = mote.mote_draw_list_billboards(draw_list, byref(count))

cells = {(round(each.position[0] * 12), round(each.position[1] * 6)) for each in billboards[:count.value]}
for row in range(20, -1, -1):
    print("".join("*" if (column, row) in cells else " " for column in range(-36, 37)).rstrip())
print(f"{count.value} particles")

mote.mote_draw_list_destroy(draw_list)
mote.mote_world_destroy(world)
mote.mote_effect_destroy(effect)
