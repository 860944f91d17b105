#pragma once

#include <mote/effect.h>

#include "records.h"

namespace mote::detail {

/// Reports all that is wrong with one file's worth of an effect. Nested effects have been checked already.
void checkEffect(const EffectDef& definition, const Site& site);

/// Runs the `prepare` hooks, and reports what they say at their place in the file.
void prepareComponents(EffectDef& definition, const Site& site);

/// Where `emitter` is written, or `site` itself if it belongs to a nested effect.
Site siteOf(const EffectDef& definition, const EmitterDef& emitter, const Site& site);

}  // namespace mote::detail
