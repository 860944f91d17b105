#pragma once

#include <mote/effect.h>

#include "records.h"

/// Reading and writing an effect as part of another document, such as a scene.
namespace mote::detail {

/// Reads an effect from `map`. `path` is that of the document around it.
Result<Effect> readEffect(Data map, const std::filesystem::path& path, const Registry& registry, const Files& files);

/// The whole document that `saveEffect` would write to `path`.
Result<Data> documentOf(const Effect& effect, const std::filesystem::path& path);

/// An effect's keys, without a `version`.
Data writeEffect(const EffectDef& definition, const Writer& writer);

}  // namespace mote::detail
