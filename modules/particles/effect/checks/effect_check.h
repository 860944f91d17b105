#pragma once

#include <mote/effect.h>

#include "records.h"

namespace mote::detail {

/// The name and placement of an emitter or a nested effect.
inline const Part& partOf(const EffectPart& part) {
    return std::visit([](const Part& held) -> const Part& { return held; }, part);
}

/// Reports all errors of an effect's own file. Its nested effects have been checked already.
void checkEffect(const EffectDef& definition, const Site& site);

/// Reads the emitters' assets and runs the components' `prepare` hooks. Reports problems at their place in the file.
void prepareComponents(EffectDef& definition, const Site& site);

/// Where `emitter` is written, or `site` itself if it belongs to a nested effect.
Site siteOf(const EffectDef& definition, const EmitterDef& emitter, const Site& site);

}  // namespace mote::detail
