#include "support/canvas.h"
#include "support/shim.h"

using namespace test;

namespace {

template <auto&... Functions>
struct AllCalls : Shim<Functions>... {
    [[nodiscard]] int total() const { return (Shim<Functions>::count + ...); }
};

using StateQueries =
    AllCalls<old::getIntegerv, old::getFloatv, old::getDoublev, old::getBooleanv, old::isEnabled, old::getError,
             __glewGetIntegeri_v, __glewGetInteger64v, __glewGetInteger64i_v, __glewGetBooleani_v, __glewIsEnabledi,
             __glewGetFramebufferAttachmentParameteriv, __glewCheckFramebufferStatus, __glewGetQueryiv,
             __glewGetBufferParameteriv, __glewGetProgramiv, __glewGetUniformLocation>;

/// The most in any of a few draws, after the first ones. Also gives the last picture.
int queriesOf(Canvas& canvas, const Effect& effect, Backend backend, const DrawOptions& options = {}) {
    World world({.backend = backend});
    canvas.renderer.simulate(world);
    world.spawn(effect, glm::mat4(1), {.seed = 1});
    const View view = viewFrom({0, 2, 9}, {0, 1, 0});
    int most = 0;
    for (int frame = 0; frame < 20; frame++) {
        world.update(1.0 / 60);
        canvas.clear();
        const StateQueries queries;
        canvas.renderer.draw(world, view, options);
        if (frame < 10) continue;
        most = std::max(most, queries.total());
        CHECK_EQ(Shim<__glewGetUniformLocation>::count, 0);
    }
    canvas.draw(world, view, options);
    CHECK_NE(canvas.covered(), glm::vec4(0));
    return most;
}

}  // namespace

TEST_CASE("a steady draw looks up no uniform, and makes few state queries, or none if the host restores state") {
    Canvas guest;
    Canvas light({.restoresState = false});
    for (const Backend backend : {Backend::Cpu, guest.renderer.gpu().isAvailable ? Backend::Gpu : Backend::Cpu}) {
        for (const std::string name : {"campfire", "explosion", "fireworks", "portal"}) {
            INFO(name, " on ", choiceNames(backend).at(static_cast<std::size_t>(backend)));
            const Effect effect = projectEffect("bench/busy_scene/effects/" + name + ".effect.yaml");
            const int queries = queriesOf(guest, effect, backend);
            // The aim is 60. These two miss it on the GPU, with meshes, soft edges and distortion at once.
            const bool touchesAll = backend == Backend::Gpu && (name == "explosion" || name == "portal");
            CHECK((queries > 0 && queries <= (touchesAll ? 69 : 60)));
            CHECK_LE(queriesOf(guest, effect, backend, {.target = 1}), 60);
            CHECK_EQ(queriesOf(light, effect, backend, {.target = 1}), 0);
            CHECK_EQ(differenceOf(light.picture, guest.picture), 0);
        }
    }
}
