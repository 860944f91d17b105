//
// Times OGRE 1.12 ParticleFX's CPU update. Usage: xvfb-run -a ogre_particlefx fountain N | sorted N | swarm
// Nothing is drawn, but OGRE wants a render system to load the particle material.
// Prints one JSON line on stdout, and a check of the simulated state on stderr.
#include <Ogre.h>
#include <OgreParticleAffectorFactory.h>

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <string>
#include <vector>

namespace {

constexpr float kStep = 1.f / 60;
constexpr int kWarmUpFrames = 240;
constexpr int kTimedFrames = 100;
constexpr int kSwarmSystems = 2000;

// About 50 each. Equal rates would spawn in lockstep, and the median frame would spawn nothing.
int swarmLiveTarget(int index) { return 45 + index % 11; }

double threadNanoseconds() {
    timespec t{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
    return double(t.tv_sec) * 1e9 + double(t.tv_nsec);
}

double residentBytes() {
    long total = 0, resident = 0;
    std::ifstream("/proc/self/statm") >> total >> resident;
    return double(resident) * double(sysconf(_SC_PAGESIZE));
}

// ParticleFX has no linear drag, so this supplies it in the way the stock affectors work: one pass each.
class DragAffector : public Ogre::ParticleAffector {
public:
    explicit DragAffector(Ogre::ParticleSystem* system) : ParticleAffector(system) { mType = "Drag"; }

    void _affectParticles(Ogre::ParticleSystem* system, Ogre::Real dt) override {
        const float kept = 1 - 0.2f * dt;
        for (Ogre::Particle* particle : system->_getActiveParticles()) particle->mDirection *= kept;
    }
};

class DragAffectorFactory : public Ogre::ParticleAffectorFactory {
public:
    [[nodiscard]] Ogre::String getName() const override { return "Drag"; }

    Ogre::ParticleAffector* createAffector(Ogre::ParticleSystem* system) override {
        mAffectors.push_back(new DragAffector(system));
        return mAffectors.back();
    }
};

Ogre::ParticleSystem* addFountain(Ogre::SceneManager& scene, int liveTarget, bool sorted) {
    Ogre::ParticleSystem* system = scene.createParticleSystem(liveTarget + liveTarget / 10 + 15);
    system->setDefaultDimensions(0.2f, 0.2f);
    system->setSortingEnabled(sorted);
    // Fixed bounds: the workload does not ask for them, and they cost a pass over the particles.
    system->setBounds(Ogre::AxisAlignedBox(-50, -50, -50, 50, 50, 50));
    system->setBoundsAutoUpdated(false);

    Ogre::ParticleEmitter* emitter = system->addEmitter("Point");
    emitter->setEmissionRate(float(liveTarget) / 2);
    emitter->setDirection(Ogre::Vector3::UNIT_Y);
    emitter->setAngle(Ogre::Degree(25));
    emitter->setParticleVelocity(4, 8);
    emitter->setTimeToLive(1, 3);

    system->addAffector("LinearForce")->setParameter("force_vector", "0 -9.81 0");
    system->addAffector("Drag");
    system->addAffector("Scaler")->setParameter("rate", "-0.06");  // Per second: no size-over-life exists.
    Ogre::ParticleAffector* colour = system->addAffector("ColourInterpolator");
    colour->setParameter("time0", "0");
    colour->setParameter("colour0", "1 0.8 0.4 1");
    colour->setParameter("time1", "1");
    colour->setParameter("colour1", "1 0.15 0.05 0");

    scene.getRootSceneNode()->createChildSceneNode()->attachObject(system);
    return system;
}

void orbit(Ogre::SceneNode& cameraNode, int frame) {
    const float angle = 0.01f * float(frame);
    cameraNode.setPosition(20 * std::cos(angle), 0, 20 * std::sin(angle));
    cameraNode.lookAt(Ogre::Vector3::ZERO, Ogre::Node::TS_WORLD);
}

size_t liveCount(const std::vector<Ogre::ParticleSystem*>& systems) {
    size_t live = 0;
    for (const Ogre::ParticleSystem* system : systems) live += system->getNumParticles();
    return live;
}

void printCheck(Ogre::ParticleSystem& system, const Ogre::Camera& camera, double bytesPerParticle) {
    const auto live = double(system.getNumParticles());
    double height = 0, size = 0, alpha = 0, backToFront = 0, previousDepth = INFINITY;
    for (const Ogre::Particle* particle : system._getActiveParticles()) {
        const double depth = camera.getDerivedDirection().dotProduct(particle->mPosition);
        backToFront += depth <= previousDepth;
        previousDepth = depth;
        height += particle->mPosition.y;
        size += particle->hasOwnDimensions() ? particle->getOwnWidth() : system.getDefaultWidth();
        alpha += particle->mColour.a;
    }
    std::fprintf(stderr, "mean y %.2f size %.3f alpha %.2f | back to front %.3f | sizeof %zu, RSS/live %.0f B\n",
                 height / live, size / live, alpha / live, backToFront / live, sizeof(Ogre::Particle),
                 bytesPerParticle);
}

}  // namespace

int main(int argc, char** argv) {
    const std::string workload = argc > 1 ? argv[1] : "";
    const bool swarm = workload == "swarm", sorted = workload == "sorted";
    const int liveTarget = argc > 2 ? std::atoi(argv[2]) : 0;
    if (!swarm && (!(sorted || workload == "fountain") || liveTarget < 1)) {
        std::fprintf(stderr, "usage: %s fountain N | sorted N | swarm\n", argv[0]);
        return 2;
    }

    Ogre::LogManager logs;
    logs.createLog("", /*defaultLog=*/true, /*debuggerOutput=*/false, /*suppressFileOutput=*/true);
    DragAffectorFactory dragFactory;  // Must outlive the root.
    Ogre::Root root("", "", "");
    root.loadPlugin(PLUGIN_DIR "/RenderSystem_GL");
    root.loadPlugin(PLUGIN_DIR "/Plugin_ParticleFX");
    root.setRenderSystem(root.getAvailableRenderers().front());
    root.initialise(false);
    root.createRenderWindow("ogre_particlefx", 64, 64, false);
    Ogre::ParticleSystemManager::getSingleton().addAffectorFactory(&dragFactory);

    Ogre::SceneManager& scene = *root.createSceneManager();
    Ogre::Camera* camera = scene.createCamera("camera");
    Ogre::SceneNode* cameraNode = scene.getRootSceneNode()->createChildSceneNode();
    cameraNode->setFixedYawAxis(true);
    cameraNode->attachObject(camera);

    const double bytesBefore = residentBytes();
    std::vector<Ogre::ParticleSystem*> systems;
    systems.reserve(kSwarmSystems);
    for (int i = 0; i < (swarm ? kSwarmSystems : 1); ++i)
        systems.push_back(addFountain(scene, swarm ? swarmLiveTarget(i) : liveTarget, sorted));

    std::vector<double> samples;
    for (int frame = 1; frame <= kWarmUpFrames + kTimedFrames; ++frame) {
        orbit(*cameraNode, frame);
        const double start = threadNanoseconds();
        for (Ogre::ParticleSystem* system : systems) {
            system->_update(kStep);
            if (sorted) system->_notifyCurrentCamera(camera);  // This is where OGRE sorts.
        }
        const double elapsed = threadNanoseconds() - start;
        if (frame > kWarmUpFrames) samples.push_back(elapsed / double(std::max<size_t>(1, liveCount(systems))));
    }

    const size_t live = liveCount(systems);
    printCheck(*systems.front(), *camera, (residentBytes() - bytesBefore) / double(live));
    std::sort(samples.begin(), samples.end());
    std::printf("{\"peer\":\"OGRE ParticleFX\",\"workload\":\"%s\",\"live\":%zu,\"ns_per_particle\":%.2f}\n",
                workload.c_str(), live, samples[samples.size() / 2]);
}
