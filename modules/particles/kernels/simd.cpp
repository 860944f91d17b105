#include "simd.h"

#include <hwy/highway.h>
#include <hwy/targets.h>

namespace mote::detail {
namespace {

InstructionSet bestOf(std::int64_t targets) {
    hwy::ChosenTarget chosen;
    chosen.Update(targets);
    const std::int64_t best = targets & -targets;  // Highway gives better targets lower bits.
    if (best == 0 || best == HWY_SCALAR || best == HWY_EMU128) return {chosen.GetIndex(), "scalar"};
    return {chosen.GetIndex(), best == HWY_AVX3 ? "AVX-512" : hwy::TargetName(best)};
}

}  // namespace

InstructionSet InstructionSet::best() { return bestOf(hwy::SupportedTargets() & HWY_TARGETS); }

InstructionSet InstructionSet::scalar() { return bestOf(0); }

}  // namespace mote::detail
