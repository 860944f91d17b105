#include <random>

#include "allocation_count.h"
#include "sanitizer.h"
#include "support/support.h"

using namespace test;

namespace {

/// 200 instances of the library's effects that start, move and are let go around a camera that turns.
class BusyMix {
public:
    BusyMix() {
        std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(MOTE_SOURCE_DIR "/assets/effects"),
                                                 {});
        std::sort(files.begin(), files.end());
        for (const std::filesystem::path& file : files) effects_.push_back(loadEffect(file).value());
        for (std::size_t i = 0; i < spots_.size(); i++)
            spots_.at(i).nextStart = static_cast<int>(i) * framesPerSecond / 100;
    }

    World world{{.tickRate = 20, .backend = Backend::Cpu}};
    DrawList list;

    /// Returns the most memory that was in use in that time.
    std::size_t play(int seconds) {
        std::size_t most = 0;
        for (const int end = frame_ + seconds * framesPerSecond; frame_ < end; frame_++) {
            const float turn = static_cast<float>(frame_) / 40;
            const View view = viewFrom({0, 3, 0}, {std::sin(turn), 2.9F, std::cos(turn)});
            for (Spot& spot : spots_) direct(spot);
            world.setViewers({&view, 1});
            world.update(1.0 / framesPerSecond);
            if (frame_ % 50 == 0) list.build(world, view);
            most = std::max(most, world.memory().used);
        }
        return most;
    }

private:
    static constexpr int framesPerSecond = 15;

    struct Spot {
        EffectHandle handle{};
        glm::vec3 position{0};
        glm::vec3 step{0};
        int nextStart = 0;
    };

    float within(float reach) { return (static_cast<float>(random_() % 2001) / 1000 - 1) * reach; }

    void direct(Spot& spot) {
        if (frame_ != spot.nextStart) return world.setTransform(spot.handle, at(spot.position += spot.step));
        world.release(spot.handle);
        spot.position = {within(70), 0, within(70)};
        spot.step = random_() % 3 == 0 ? glm::vec3{within(0.2F), 0, within(0.2F)} : glm::vec3(0);
        spot.nextStart = frame_ + 2 * framesPerSecond + static_cast<int>(random_() % (8 * framesPerSecond));
        spot.handle =
            world.spawn(effects_[random_() % effects_.size()], at(spot.position), {.destroyWhenFinished = true});
    }

    std::vector<Effect> effects_;
    std::array<Spot, 200> spots_{};
    std::mt19937 random_{1};
    int frame_ = 0;
};

}  // namespace

TEST_CASE("a game's mix of effects keeps its memory flat for ten minutes, and allocates nothing once reserved") {
    constexpr std::size_t reserved = 32 << 20;
    BusyMix mix;
    mix.world.reserveMemory(reserved);
    mix.list.reserve({.billboards = 65536, .trailPoints = 200'000, .emitters = 2000});
    const std::uint64_t before = cli::allocationCount();
    const std::size_t inFirstMinute = mix.play(60);
    mix.play(isSanitized() ? 0 : 480);
    const std::size_t inLastMinute = mix.play(isSanitized() ? 10 : 60);
    const std::uint64_t after = cli::allocationCount();

    CHECK_EQ(after, before);
    CHECK_EQ(mix.world.memory().held, reserved);
    CHECK_LE(inLastMinute, inFirstMinute * 115 / 100);
    CHECK_GT(mix.world.liveParticles(), 50'000);
    CHECK_GT(mix.list.billboards().size(), 1000);
}
