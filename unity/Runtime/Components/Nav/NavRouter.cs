#nullable enable

namespace Foewise
{
    /// <summary>Passes the world's events, and its questions for strategies, to the components.</summary>
    internal sealed class NavRouter : INavStrategy
    {
        private readonly NavSystem scene;

        internal NavRouter(NavSystem scene)
        {
            this.scene = scene;

            Agents agents = scene.World.Agents;
            agents.Arrived += agent => Body(agent)?.RaiseArrived();
            agents.Blocked += agent => Body(agent)?.RaiseBlocked();
            agents.OffMesh += agent => Body(agent)?.RaiseOffMesh();
            agents.LinkEntered += (agent, link, exit, seconds) => Body(agent)?.RaiseLinkEntered(
                new LinkCrossing(link, scene.Meshes.OwnerOf(link), exit.ToVector3(), seconds));
            agents.LinkLeft += (agent, _) => Body(agent)?.RaiseLinkLeft();

            NavEnemies enemies = scene.World.NavEnemies;
            enemies.StateChanged += change => Enemy(change.Enemy)?.RaiseStateChanged(change);
            enemies.TargetChanged += (enemy, target, _) => Enemy(enemy)?.RaiseTargetChanged(Target(target));
            enemies.AttackAnnounced += report => Enemy(report.Enemy)?.RaiseAttackStarted(HitOf(report));
            enemies.HitLanded += report => Enemy(report.Enemy)?.RaiseHit(HitOf(report), !report.Obstacle.IsNull);
            enemies.AttackMissed += (enemy, target) => Enemy(enemy)?.RaiseAttackMissed(Target(target));
            enemies.NoWanderPoint += WarnOfNoRoom;
        }

        public NavDecision Decide(in NavEnemyInfo enemy) => Enemy(enemy.Agent)?.Decide(enemy) ?? NavDecision.BuiltIn;

        // Components leave the tables in OnDisable, so none that is found has been destroyed.
        private NavBody? Body(AgentId agent) => scene.BodiesById.Find(agent.Bits);

        private NavEnemy? Enemy(AgentId agent) => Body(agent) as NavEnemy;

        private NavTarget? Target(NavTargetId target) => scene.TargetsById.Find(target.Bits);

        private NavHit HitOf(in AttackReport report) => new NavHit(
            Enemy(report.Enemy)!,
            report,
            Target(report.Target),
            report.Obstacle.IsNull ? null : scene.Meshes.Obstacles.OwnerOf(report.Obstacle));

        private void WarnOfNoRoom(AgentId agent, NavReason reason)
        {
            if (reason == NavReason.NoRoom && Enemy(agent) is { } enemy)
            {
                Faults.Warn(enemy, "it stays Idle, because it can reach no point of the navmesh to wander to.");
            }
        }
    }
}
