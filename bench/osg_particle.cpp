//
// Times osgParticle's CPU update, headless. Usage: osg_particle fountain N | sorted N | swarm
// Prints one JSON line on stdout, and a check of the simulated state on stderr.
#include <osg/FrameStamp>
#include <osg/Group>
#include <osgParticle/AccelOperator>
#include <osgParticle/ConstantRateCounter>
#include <osgParticle/DampingOperator>
#include <osgParticle/ModularEmitter>
#include <osgParticle/ModularProgram>
#include <osgParticle/ParticleSystemUpdater>
#include <osgParticle/RadialShooter>
#include <osgUtil/CullVisitor>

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

constexpr double kStep = 1.0 / 60;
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

// The stock shooter, plus a random lifetime (osgParticle has none) and a cone about +Y instead of +Z.
class FountainShooter : public osgParticle::RadialShooter {
public:
    FountainShooter() {
        setThetaRange(0, osg::DegreesToRadians(25.f));
        setInitialSpeedRange(4, 8);
    }

    void shoot(osgParticle::Particle* particle) const override {
        RadialShooter::shoot(particle);
        const osg::Vec3 v = particle->getVelocity();
        particle->setVelocity({v.x(), v.z(), v.y()});
        particle->setLifeTime(osgParticle::rangef(1, 3).get_random());
    }
};

// Adds the emitter and the forces to `scene` and returns the system they drive.
osgParticle::ParticleSystem* addFountain(osg::Group& scene, int liveTarget, bool sorted) {
    auto* system = new osgParticle::ParticleSystem;
    // The mode names are reversed: this one stores the farthest particle first (printCheck confirms it).
    if (sorted) system->setSortMode(osgParticle::ParticleSystem::SORT_FRONT_TO_BACK);

    osgParticle::Particle& prototype = system->getDefaultParticleTemplate();
    prototype.setLifeTime(2.2);  // Only sizes the pool: the shooter sets the real lifetime.
    prototype.setSizeRange({0.2f, 0.05f});
    prototype.setAlphaRange({1, 0});
    prototype.setColorRange({{1, 0.8f, 0.4f, 1}, {1, 0.15f, 0.05f, 1}});

    auto* counter = new osgParticle::ConstantRateCounter;
    counter->setNumberOfParticlesPerSecondToCreate(liveTarget / 2.0);
    auto* emitter = new osgParticle::ModularEmitter;  // Emits from a point by default.
    emitter->setParticleSystem(system);
    emitter->setReferenceFrame(osgParticle::ParticleProcessor::ABSOLUTE_RF);
    emitter->setCounter(counter);
    emitter->setShooter(new FountainShooter);
    scene.addChild(emitter);

    auto* gravity = new osgParticle::AccelOperator;
    gravity->setAcceleration({0, -9.81f, 0});
    auto* drag = new osgParticle::DampingOperator;
    drag->setDamping(0.8f);  // v *= 1 - (1 - 0.8) dt
    auto* forces = new osgParticle::ModularProgram;
    forces->setParticleSystem(system);
    forces->setReferenceFrame(osgParticle::ParticleProcessor::ABSOLUTE_RF);
    forces->addOperator(gravity);
    forces->addOperator(drag);
    scene.addChild(forces);
    return system;
}

osg::Matrix orbitingView(int frame) {
    const double angle = 0.01 * frame;
    const osg::Vec3d eye(20 * std::cos(angle), 0, 20 * std::sin(angle)), target, up(0, 1, 0);
    return osg::Matrix::lookAt(eye, target, up);
}

int liveCount(const osgParticle::ParticleSystemUpdater& updater) {
    int live = 0;
    for (unsigned i = 0; i < updater.getNumParticleSystems(); ++i)
        live += updater.getParticleSystem(i)->numParticles() - updater.getParticleSystem(i)->numDeadParticles();
    return live;
}

void printCheck(const osgParticle::ParticleSystem& system, const osg::Matrix& view, double bytesPerParticle) {
    double live = 0, height = 0, size = 0, alpha = 0, backToFront = 0, previousDepth = INFINITY;
    for (int i = 0; i < system.numParticles(); ++i) {
        const osgParticle::Particle& particle = *system.getParticle(i);
        if (!particle.isAlive()) continue;
        const double depth = -(particle.getPosition() * view).z();
        backToFront += depth <= previousDepth;
        previousDepth = depth;
        height += particle.getPosition().y();
        size += particle.getCurrentSize();
        alpha += particle.getCurrentAlpha();
        ++live;
    }
    std::fprintf(stderr, "mean y %.2f size %.3f alpha %.2f | back to front %.3f | sizeof %zu, RSS/live %.0f B\n",
                 height / live, size / live, alpha / live, backToFront / live, sizeof(osgParticle::Particle),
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

    // osgParticle simulates during the cull traversal, so it needs a cull visitor but no GL context.
    osg::ref_ptr<osg::FrameStamp> stamp = new osg::FrameStamp;
    osg::ref_ptr<osgUtil::CullVisitor> visitor = new osgUtil::CullVisitor;
    visitor->setFrameStamp(stamp);
    visitor->pushViewport(new osg::Viewport(0, 0, 1280, 720));
    visitor->pushProjectionMatrix(new osg::RefMatrix(osg::Matrix::perspective(60, 16.0 / 9, 0.1, 100)));
    auto* view = new osg::RefMatrix(orbitingView(0));
    visitor->pushModelViewMatrix(view, osg::Transform::ABSOLUTE_RF);

    const double bytesBefore = residentBytes();
    osg::ref_ptr<osg::Group> scene = new osg::Group;
    auto* updater = new osgParticle::ParticleSystemUpdater;
    for (int i = 0; i < (swarm ? kSwarmSystems : 1); ++i)
        updater->addParticleSystem(addFountain(*scene, swarm ? swarmLiveTarget(i) : liveTarget, sorted));
    scene->addChild(updater);

    std::vector<double> samples;
    for (int frame = 1; frame <= kWarmUpFrames + kTimedFrames; ++frame) {
        stamp->setFrameNumber(frame);
        stamp->setSimulationTime(frame * kStep);
        view->set(orbitingView(frame));
        const double start = threadNanoseconds();
        // traverse(), not accept(): run the particle nodes without the scene graph's culling work.
        for (unsigned i = 0; i < scene->getNumChildren(); ++i) scene->getChild(i)->traverse(*visitor);
        const double elapsed = threadNanoseconds() - start;
        if (frame > kWarmUpFrames) samples.push_back(elapsed / std::max(1, liveCount(*updater)));
    }

    const int live = liveCount(*updater);
    printCheck(*updater->getParticleSystem(0), *view, (residentBytes() - bytesBefore) / double(live));
    std::sort(samples.begin(), samples.end());
    std::printf("{\"peer\":\"osgParticle\",\"workload\":\"%s\",\"live\":%d,\"ns_per_particle\":%.2f}\n",
                workload.c_str(), live, samples[samples.size() / 2]);
}
