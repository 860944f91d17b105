#pragma once

#include <mote/particle_nodes.h>

#include "played_effect.h"

/// Updating a scene that is playing from a newly built one, so that its particles live on.
namespace mote::editor {

inline tools::PlayedEffect playedBy(const EffectNode& node) { return {node.world(), node.handle()}; }

inline bool isStopped(const EffectNode& node) { return node.state() == PlayState::Stopped; }

/// Whether `copyNodes` can make one tree of nodes match the other without a restart.
bool canCopyNodes(const Node& a, const Node& b);
/// Gives each node of `to` the settings of its counterpart in `from`. `canCopyNodes` must hold for the two.
void copyNodes(Node& to, const Node& from);

}  // namespace mote::editor
