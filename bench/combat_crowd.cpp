// Times a frame of short effects that are all under way: each starts again, elsewhere, as soon as it has finished. The
// ground, the turning camera and the frame rate are the busy scene's, so that the two can be compared.
//
//     combat-crowd INSTANCES SECONDS EFFECT...

#include <fmt/format.h>
#include <mote/draw_list.h>
#include <mote/effect_file.h>

#include <ctime>
#include <glm/gtc/matrix_transform.hpp>
#include <random>

namespace {

constexpr int framesPerSecond = 75;
constexpr int warmUpFrames = 5 * framesPerSecond;

}  // namespace

int main(int argc, char** argv) try {
    if (argc < 4) return 2;
    std::vector<mote::EffectHandle> handles(std::stoul(argv[1]));
    const int frames = std::stoi(argv[2]) * framesPerSecond;
    std::vector<mote::Effect> effects;
    for (int i = 3; i < argc; i++) effects.push_back(mote::loadEffect(argv[i]).value());

    mote::World world({.budget = mote::noBudget, .backend = mote::Backend::Cpu});
    mote::DrawList list;
    std::mt19937 random(1);  // NOLINT: each run is to be the same.
    const float reach = 5 * std::sqrt(static_cast<float>(handles.size()));
    const auto anywhere = [&] { return (static_cast<float>(random() % 2001) / 1000 - 1) * reach; };
    std::clock_t start = 0;
    double live = 0;
    for (int frame = 0; frame < warmUpFrames + frames; frame++) {
        if (frame == warmUpFrames) start = std::clock();
        const float turn = static_cast<float>(frame) * 0.008F;
        const mote::View view{
            glm::lookAt(glm::vec3(0, 3, 0), glm::vec3(std::sin(turn), 2.9F, std::cos(turn)), glm::vec3(0, 1, 0)),
            glm::perspective(glm::radians(60.0F), 16.0F / 9, 0.1F, 2000.0F)};
        // The first starts are spread over two seconds.
        const std::size_t started =
            std::min(handles.size(), handles.size() * static_cast<std::size_t>(frame) / framesPerSecond / 2);
        for (std::size_t i = 0; i < started; i++) {
            if (world.contains(handles[i])) continue;
            const glm::vec3 place{anywhere(), 0, anywhere()};
            handles[i] = world.spawn(effects[i % effects.size()], glm::translate(glm::mat4(1), place),
                                     {.destroyWhenFinished = true});
            world.setParameter(handles[i], "target", place + glm::vec3(2, 0, -7));
        }
        world.setViewers({&view, 1});
        world.update(1.0 / framesPerSecond);
        list.build(world, view);
        if (frame >= warmUpFrames) live += static_cast<double>(world.liveParticles()) / frames;
    }
    fmt::print("{{\"frame_ms\":{:.3f},\"live\":{:.0f}}}\n",
               static_cast<double>(std::clock() - start) * 1e3 / CLOCKS_PER_SEC / frames, live);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
