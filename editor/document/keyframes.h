#pragma once

#include "placement.h"

namespace mote::editor {

enum class Channel { Position, Rotation, Scale };

/// The channel that a node's key stands for, if any.
std::optional<Channel> channelOf(std::string_view key);

/// Whether the node, given by its keys, has keyframes for the channel.
bool isKeyed(const Data& node, Channel channel);

/// Gives the node a keyframe at `seconds`, replacing any at that time. A channel that had none also gets a keyframe at
/// 0, with the node's own placement. A time past the end makes the animation longer, unless the animation loops.
void putKeyframe(Data& node, Channel channel, double seconds, const Placement& placement, const glm::mat4& parent);

/// Puts `keyframe`, an item of a curve in a node's `animate`, at this fraction of the duration. Past 1, the animation
/// gets longer.
void moveKeyframe(Data& tree, const Path& keyframe, double fraction);
/// Converts the keyframes of a node that is reparented. `change` leads from the old parent's space to the new one's.
void transformKeyframes(Data& node, const glm::mat4& change);

/// Removes `keyframe`, an item of a curve in a node's `animate`. A curve or an `animate` that becomes empty is removed
/// too.
void removeKeyframe(Data& tree, const Path& keyframe);

}  // namespace mote::editor
