#pragma once

#include "keys.h"

/// The importers. Each adds the emitters of a file to its job's effect.
namespace mote::foreign {

void readVolpe(const Keys& top);
void readBabylon(const Keys& top);
void readDesigner(const Keys& top);
/// Throws `Error`.
void readEffekseer(const std::string& bytes, Job& job);

}  // namespace mote::foreign
