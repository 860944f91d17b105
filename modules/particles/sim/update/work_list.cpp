#include "work_list.h"

namespace mote::detail {
namespace {

constexpr std::size_t fewestToRemoveTogether = 65536;
constexpr std::size_t mostRemovingThreads = 5;

}  // namespace

std::size_t removeDeadTogether(const Workers& workers, Emitter& emitter, std::size_t first, const std::uint64_t* bits) {
    Storage& storage = emitter.storage;
    if (storage.size() - first < fewestToRemoveTogether) return emitter.removeDead(first, bits);
    // One reference fits into a `std::function` without an allocation.
    struct Shared {
        const Storage& storage;
        std::size_t first;
        const std::uint64_t* bits;
        std::size_t parts;
        std::array<Storage::Removal, mostRemovingThreads> results{};
    } shared{storage, first, bits, std::min(workers.count(), mostRemovingThreads)};
    workers.runJobs(shared.parts, [&shared](int job) {
        const auto part = static_cast<std::size_t>(job);
        shared.results[part] =
            shared.storage.fillGaps({shared.first, shared.storage.size()}, shared.bits, part, shared.parts);
    });
    float ages = 0;
    for (const Storage::Removal& result : shared.results) ages += result.ages;
    const std::size_t deaths = storage.size() - shared.results.front().size;
    emitter.noteDeaths(deaths, ages);
    storage.shrinkTo(shared.results.front().size);
    return deaths;
}

}  // namespace mote::detail
