#include "scratch.h"

namespace mote::detail {

void Scratch::grow() {
    for (Array& array : *chunks_.emplace_back(std::make_unique<std::array<Array, arraysPerChunk>>()))
        arrays_.push_back(array.items.data());
}

}  // namespace mote::detail
