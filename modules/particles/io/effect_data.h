#pragma once

#include <mote/effect.h>

#include "records.h"

/// An effect as part of another document.
namespace mote::detail {

/// `path` is the document's.
Result<Effect> readEffect(Data map, const std::filesystem::path& path, const Registry& registry, const Files& files);

/// All of the file that `saveEffect` would write to `path`.
Result<Data> documentOf(const Effect& effect, const std::filesystem::path& path);

/// Without a version.
Data writeEffect(const EffectDef& definition, const Writer& writer);

}  // namespace mote::detail
