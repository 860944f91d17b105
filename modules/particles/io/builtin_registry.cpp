#include <mote/affectors.h>
#include <mote/shapes.h>

namespace mote {

Registry::Registry() {
    add<PointShape>();
    add<SphereShape>();
    add<HemisphereShape>();
    add<BoxShape>();
    add<ConeShape>();
    add<DonutShape>();
    add<EllipseShape>();
    add<CylinderShape>();
    add<LineShape>();
    add<PathShape>();
    add<MeshShape>();

    add<Acceleration>();
    add<Drag>();
    add<LimitSpeed>();
    add<VelocityOverLife>();
    add<MoveOverLife>();
    add<FollowPath>();
    add<Home>();
    add<TowardsPoint>();
    add<AwayFromPoint>();
    add<Orbit>();
    add<Vortex>();
    add<Turbulence>();
    add<WorldForces>();
    add<DiePastAxis>();
    add<Collision>();
    add<FadeOverLife>();
    add<ScaleOverLife>();
    add<ColorOverLife>();
    add<ColorOverSpeed>();
    add<RotateOverLife>();
    add<ShaderAffector>();
}

}  // namespace mote
