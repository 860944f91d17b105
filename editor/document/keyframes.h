#pragma once

#include "placement.h"

namespace mote::editor {

enum class Channel { Position, Rotation, Scale };

/// The channel that a node's key stands for, if any.
std::optional<Channel> channelOf(std::string_view key);

/// Whether the node, given by its keys, has keyframes for the channel.
bool isKeyed(const Data& node, Channel channel);

/// Gives the node a keyframe at `seconds`, in place of one that is there. A channel's first one also gets a keyframe
/// of the node's own placement at the start. Past the end, the animation gets longer, unless it loops.
void putKeyframe(Data& node, Channel channel, double seconds, const Placement& placement, const glm::mat4& parent);

/// Puts `keyframe`, an item of a curve in a node's `animate`, at this fraction of the duration. Past 1, the animation
/// gets longer.
void moveKeyframe(Data& tree, const Path& keyframe, double fraction);
/// For a node that gets another parent: `change` leads from the old parent's space to the new one's.
void transformKeyframes(Data& node, const glm::mat4& change);

/// `keyframe` is an item of a curve in a node's `animate`. What becomes empty goes too.
void removeKeyframe(Data& tree, const Path& keyframe);

}  // namespace mote::editor
