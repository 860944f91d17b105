// Plays busy_scene.cpp, and draws some of its lists with `ParticleRenderer` to count the draw calls. It takes the same
// arguments, and builds against any release.

#include <mote/particle_renderer.h>
#include <mote/window.h>

#include <algorithm>
#include <cstdio>

namespace mote {

class CountedList : public DrawList {
public:
    ~CountedList() { std::printf("{\"draw_calls\":%.1f,\"most_draw_calls\":%d}\n", total_ / draws_, most_); }

    void build(const World& world, const View& view) {
        DrawList::build(world, view);
        if (world.time() < warmUpSeconds || frame_++ % framesPerDraw != 0) return;
        const int calls = renderer_.draw(*this).drawCalls;
        total_ += calls;
        most_ = std::max(most_, calls);
        draws_++;
    }

private:
    static constexpr double warmUpSeconds = 5;
    static constexpr int framesPerDraw = 25;

    Window window_{{.size = {64, 36}, .headless = true}};
    ParticleRenderer renderer_;
    int frame_ = 0;
    int draws_ = 0;
    int most_ = 0;
    double total_ = 0;
};

}  // namespace mote

#define DrawList CountedList
#include "busy_scene/busy_scene.cpp"
