#pragma once

#include <mote/effect.h>
#include <mote/emitter_def.h>

#include "records.h"

/// Warnings for keys that can have no effect where they stand.
namespace mote::detail {

void warnOfIdleKeys(const EmitterDef& emitter, const Site& site);

/// `child` is null unless the entry names an emitter.
void warnOfIdleKeys(const SubEmitter& entry, const EmitterDef* child, const Site& site);

void warnIfWithoutParent(const EmitterDef& emitter, const EffectDef& definition, const Site& site);

}  // namespace mote::detail
