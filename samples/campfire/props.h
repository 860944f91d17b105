#pragma once

#include <mote/scene.h>

void addGround(mote::Node& parent);
/// Logs in a ring of stones.
void addFirePit(mote::Node& parent);
/// A round pool with a spout, 0.9 m high.
void addBasin(mote::Node& parent);
