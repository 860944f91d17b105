#include "shoot.h"

#include <mote/window.h>

#include <iostream>

#include "animation_writer.h"
#include "box.h"
#include "framing.h"
#include "graphics.h"
#include "progress.h"
#include "subject.h"

namespace mote::cli {
namespace {

/// The result of a dry run: how the subject gets from one frame to the next, and the bounds that it covers.
struct DryRun {
    bool isPeriodic = false;
    int frames = 0;  ///< Doubled for a loop that isn't periodic, which cross-fades its halves.
    std::optional<Box> box{};
    bool hasParticles = false;
    bool hasDropped = false;
};

/// Plays the subject up to the shot's start. False if it should have been made periodic, and can't be.
bool begin(Subject& subject, const Shot& shot, bool isPeriodic) {
    // Place the camera before playing, since the effects' distance and visibility depend on it.
    if (Camera* own = subject.scene.camera) {
        own->aspect = static_cast<float>(shot.size.x) / static_cast<float>(shot.size.y);
        own->setParent(subject.scene.root());
        if (shot.eye) own->setPosition(*shot.eye);
        if (shot.target) own->lookAt(*shot.target);
    }
    if (isPeriodic) return subject.makePeriodic(shot.start, shot.end - shot.start);
    subject.play(shot.start);
    return true;
}

void nextFrame(Subject& subject, const Shot& shot) { subject.play((shot.end - shot.start) / shot.frames); }

DryRun dryRun(const PlayOptions& play, const Shot& shot, SceneRenderer& renderer, bool isPeriodic) {
    Subject subject(play, false, [](const Diagnostic&) {});
    subject.attach(renderer);
    DryRun planned{isPeriodic, shot.loops && !isPeriodic ? 2 * shot.frames : shot.frames};
    const bool hasBegun = begin(subject, shot, isPeriodic);
    for (int frame = 0; hasBegun && frame < planned.frames; frame++) {
        nextFrame(subject, shot);
        planned.hasParticles = planned.hasParticles || subject.world().liveParticles() > 0;
        planned.hasDropped = planned.hasDropped || subject.hasDropped();
        if (const std::optional<Box> box = subject.bounds()) detail::include(planned.box, box->min, box->max);
    }
    return planned;
}

DryRun plan(const PlayOptions& play, const Shot& shot, SceneRenderer& renderer) {
    const DryRun plain = dryRun(play, shot, renderer, false);
    if (!shot.loops) return plain;
    // If births were dropped, a periodic loop would look different: each copy has all of `max_particles` to itself.
    const DryRun periodic = plain.hasDropped ? DryRun{} : dryRun(play, shot, renderer, true);
    if (periodic.hasParticles) return periodic;
    std::cerr << play.file
              << ": warning: its births can't be repeated exactly, so the loop fades from its end to its start\n";
    return plain;
}

/// The scene's own camera, as the options have changed it, or else a camera that frames `box`.
View viewOf(Scene& scene, const Shot& shot, const Box& box) {
    if (Camera* own = scene.camera) {
        if (shot.eye && !shot.target) own->lookAt(tools::middleOf(box));
        return own->view();
    }
    Camera camera;
    camera.aspect = static_cast<float>(shot.size.x) / static_cast<float>(shot.size.y);
    const glm::vec3 target = shot.target.value_or(tools::middleOf(box));
    tools::aim(camera, box,
               shot.eye.value_or(tools::eyeToSee(box, camera, target, glm::normalize(glm::vec3(0, 0.15F, 1)))), target);
    camera.farPlane = std::max(camera.farPlane, Camera().farPlane);
    return camera.view();
}

}  // namespace

ShotResult shoot(const PlayOptions& play, const Shot& shot, const std::function<void(Image)>& take) {
    Messages messages;
    Subject subject(play, true, messages.handler());
    Scene& scene = subject.scene;
    if (shot.isPlain) scene.background = {0, 0, 0};
    if (shot.isSeeThrough) scene.background.a = 0;
    scene.background = shot.background.value_or(scene.background);

    const Window context({.size = {16, 16}, .headless = true});
    SceneRenderer renderer(messages.handler());
    renderer.settings.plain = shot.isPlain;
    subject.attach(renderer);

    const bool isAnimation = shot.frames > 1 || shot.loops;
    const DryRun planned = isAnimation ? plan(play, shot, renderer) : DryRun{.frames = 1};
    begin(subject, shot, planned.isPeriodic);

    ShotResult result;
    Progress progress(planned.frames);
    std::vector<Image> firstHalf;
    for (int frame = 0; frame < planned.frames; frame++) {
        nextFrame(subject, shot);
        const Box box = (isAnimation ? planned.box : subject.bounds()).value_or(tools::emptyStage);
        result.lastFrame = renderer.render(scene, viewOf(scene, shot, box), shot.size);
        if (planned.frames == shot.frames) {
            take(renderer.capture());
        } else if (const int second = frame - shot.frames; second < 0) {
            firstHalf.push_back(renderer.capture());
        } else {
            const float fraction = static_cast<float>(second + 1) / static_cast<float>(shot.frames);
            take(tools::crossFade(renderer.capture(), firstHalf[static_cast<std::size_t>(second)], fraction));
        }
        if (isAnimation) progress.advance();
    }
    result.hadErrors = messages.hadErrors();
    return result;
}

}  // namespace mote::cli
