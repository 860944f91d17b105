// Prints the state hashes of the library's effects and of random ones. Every build on every machine must print the
// same.
#include <fmt/format.h>
#include <mote/effect_file.h>
#include <mote/world.h>

#include <set>

#include "../support/random_effect.h"

namespace {

void printHash(const std::string& name, const mote::Effect& effect, mote::Simd simd) {
    mote::World world({.simd = simd, .backend = mote::Backend::Cpu});
    world.add(mote::ForceField{.radius = 3});
    world.add(mote::Collider::sphere({0, 2, 0}, 1));
    const mote::EffectHandle handle = world.spawn(effect);
    for (int tick = 0; tick < 60; tick++) {
        const float way = static_cast<float>(tick) / 64;
        world.setTransform(handle, {1, way, 0, 0, -way, 1, 0.25, 0, 0, 0, 2, 0, way, 0, 0, 1});
        world.step();
    }
    fmt::print("{} {} {:016x}\n", name, world.liveParticles(), world.hash());
}

}  // namespace

int main() try {
    const std::filesystem::directory_iterator folder(MOTE_SOURCE_DIR "/assets/effects");
    const std::set<std::filesystem::path> files(begin(folder), end(folder));
    for (const mote::Simd simd : {mote::Simd::Best, mote::Simd::Scalar}) {
        for (const std::filesystem::path& file : files)
            printHash(file.filename().string(), mote::loadEffect(file).value(), simd);
    }
    for (std::uint32_t seed = 0; seed < 150; seed++)
        printHash(std::to_string(seed), test::randomEffect(seed), mote::Simd::Best);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
