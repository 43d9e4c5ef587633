#nullable enable
using UnityEngine;

namespace Foewise.Samples.Survival
{
    /// <summary>
    /// One button gathers, fells, dismantles, crafts and fights, and at night raiders break through the walls that you
    /// have built. Add this to an empty object and press Play.
    /// </summary>
    public sealed partial class SurvivalSample : MonoBehaviour
    {
        // Layers work without names, so the sample needs nothing from the project's settings.
        private const int StructureLayer = 30;
        private const float GroundSide = 30;
        private const float WalkSpeed = 5;
        private const float SwingSeconds = 0.25f;
        private const int WoodForASword = 3;
        private const int BlowsForABear = 3;
        private const int FullHealth = 100;

        private static readonly Color Grass = new Color(0.3f, 0.45f, 0.25f);
        private static readonly Color Timber = new Color(0.55f, 0.38f, 0.2f);
        private static readonly Color Fur = new Color(0.25f, 0.15f, 0.1f);
        private static readonly Color Berry = new Color(0.7f, 0.2f, 0.4f);
        private static readonly Color Highlight = new Color(1, 0.9f, 0.4f);

        private SampleStage stage = null!;
        private GameObject ground = null!;
        private Interactor player = null!;
        private ToolItemData axe = null!;
        private WeaponItemData sword = null!;
        private Thing? swingTarget;
        private float swingEnds;
        private bool hasSword;
        private float health = FullHealth;
        private int berries;
        private int wood;
        private string news = "Pick berries, fell trees with the axe, and make a sword at the workbench.";

        private void Awake()
        {
            stage = SampleStage.On(gameObject);
            axe = ScriptableObject.CreateInstance<ToolItemData>();
            (axe.name, axe.TargetTag, axe.Range) = ("axe", "Fell", 1.2f);
            sword = ScriptableObject.CreateInstance<WeaponItemData>();
            (sword.name, sword.Range) = ("sword", 1.6f);
            BuildCamp();
            BuildPlayer();
            BuildBear();
            Tell(news);
        }

        private void Update()
        {
            if (swingTarget is not null)
            {
                FinishSwingWhenDue();
                return;
            }
            Walk(SampleInput.Walk);
            ChangeTool();
            if (SampleInput.WasPressed(KeyCode.E))
            {
                player.Interact();
            }
            if (SampleInput.WasPressed(KeyCode.F))
            {
                Tell(BuildWall());
            }
            if (SampleInput.WasPressed(KeyCode.R))
            {
                Tell(StartRaid());
            }
        }

        private void OnDestroy()
        {
            Destroy(axe);
            Destroy(sword);
        }

        private void BuildCamp()
        {
            var slab = new Vector3(GroundSide, 1, GroundSide);
            ground = stage.Shape(PrimitiveType.Cube, "Ground", Vector3.down / 2, slab, Grass);
            SceneNavMesh.Bake(new Bounds(Vector3.zero, new Vector3(GroundSide, 4, GroundSide)), ~0);
            var trunk = new Vector3(0.8f, 2, 0.8f);
            for (int i = 0; i < 3; i++)
            {
                float z = 2 + 2.5f * i;
                Add<Resource>(PrimitiveType.Sphere, "Bush", new Vector3(-3, 0.4f, z), Vector3.one, Berry, "Gather");
                Add<Resource>(PrimitiveType.Capsule, "Tree", new Vector3(3, 2, z), trunk, Timber, "Fell");
                AddFence("Fence", new Vector3(-z, 0.5f, -3), new Vector3(2.2f, 1, 0.2f));
            }
            Add<Workbench>(PrimitiveType.Cube, "Workbench", new Vector3(3, 0.5f, -3), new Vector3(2, 1, 1), Color.gray)
                .gameObject.layer = StructureLayer;
        }

        private T Add<T>(PrimitiveType shape, string label, Vector3 at, Vector3 scale, Color color, string tag = "")
            where T : Thing
        {
            GameObject made = stage.Shape(shape, label, at, scale, color);
            if (tag != "")
            {
                // A sample cannot define tags. In a game, an ordinary Unity tag does this with no component.
                made.AddComponent<ColliderSource>().TagOverride = tag;
            }
            T thing = made.AddComponent<T>();
            thing.Color = color;
            if (thing is not Monster)
            {
                // Monsters walk round it, and through the gap that it leaves.
                made.AddComponent<NavObstacle>();
            }
            return thing;
        }

        private void BuildPlayer()
        {
            player = stage.Shape(PrimitiveType.Capsule, "Player", Vector3.up, Vector3.one, Color.white)
                .AddComponent<Interactor>();
            player.ArchitectureLayers = 1 << StructureLayer;
            player.ReachOffset = new Vector3(0, -0.3f, 0.4f);
            player.gameObject.AddComponent<Wounds>().Sample = this;
            player.gameObject.AddComponent<NavTarget>().maxAttackers = MostAttackers;
            stage.Follow(player.transform, new Vector3(0, 12, -8));

            InteractSystem button = player.InteractSystem;
            button.OnWeaponInteract += (target, _) => StartSwing(target);
            button.OnToolDestruct += (target, _, _) => StartSwing(target);
            button.OnToolInteract += (target, _, _) => StartSwing(target);
            button.OnArchitectureInteract += (target, _, _) => StartSwing(target);
            button.OnFocusChanged += ShowFocus;
        }

        private void BuildBear() => AddMonster("Bear", new Vector3(9, 1, 9), size: 1, Fur, BlowsForABear)
            .GetComponent<NavEnemy>().temperament = Temperament.Defensive;

        private Monster AddMonster(string label, Vector3 at, float size, Color color, int blows)
        {
            Monster monster = Add<Monster>(PrimitiveType.Capsule, label, at, size * Vector3.one, color, "Monster");
            monster.BlowsLeft = blows;
            monster.gameObject.AddComponent<NavEnemy>().baseOffset = 1;
            return monster;
        }

        private void Walk(Vector3 direction)
        {
            if (direction != Vector3.zero)
            {
                Vector3 next = player.transform.position + direction * (WalkSpeed * Time.deltaTime);
                float edge = GroundSide / 2 - 1;
                next = new Vector3(Mathf.Clamp(next.x, -edge, edge), next.y, Mathf.Clamp(next.z, -edge, edge));
                player.transform.SetPositionAndRotation(next, Quaternion.LookRotation(direction));
            }
        }

        private void ChangeTool()
        {
            ScriptableObject? wanted = SampleInput.WasPressed(KeyCode.Alpha1) ? null
                : SampleInput.WasPressed(KeyCode.Alpha2) ? axe
                : SampleInput.WasPressed(KeyCode.Alpha3) && hasSword ? sword
                : player.HeldItem;
            if (wanted != player.HeldItem)
            {
                player.HeldItem = wanted;
                Tell(news);
            }
        }

        private void StartSwing(IInteractTarget? target)
        {
            swingTarget = target.As<Thing>();
            swingEnds = Time.time + SwingSeconds;
            if (target is null)
            {
                Tell("You swing at the air.");
            }
        }

        /// <summary>The effect lands in mid-swing, by when the target may have gone or walked away.</summary>
        private void FinishSwingWhenDue()
        {
            if (Time.time < swingEnds)
            {
                return;
            }
            Verdict verdict = player.InteractSystem.Commit();
            Tell(verdict.Accepted ? Use(swingTarget!) : $"Missed: {verdict}.");
            swingTarget = null;
        }

        private string Use(Thing thing)
        {
            switch (thing)
            {
                case Monster monster:
                    return Strike(monster);
                case Workbench when hasSword || wood < WoodForASword:
                    return hasSword ? "You have a sword already." : $"A sword takes {WoodForASword} wood.";
                case Workbench:
                    (wood, hasSword, player.HeldItem) = (wood - WoodForASword, true, sword);
                    return "You make a sword.";
                case Resource when player.InteractSystem.LastChoice.Tag == "Gather":
                    berries++;
                    Destroy(thing.gameObject);
                    return "You pick berries.";
                default:
                    wood += thing is Fence ? 1 : 2;
                    Destroy(thing.gameObject);
                    return thing is Fence ? "You dismantle the fence." : "You fell the tree.";
            }
        }

        private void TakeHit(in NavHit hit)
        {
            health -= hit.Damage;
            if (health > 0)
            {
                Tell($"The {hit.Attacker!.name.ToLowerInvariant()}'s {hit.Attack?.name ?? "blow"} hits you.");
                return;
            }
            (health, player.transform.position) = (FullHealth, Vector3.up);
            EndRaid();
            Tell("You wake up in the camp.");
        }

        private void ShowFocus(InteractChoice previous, InteractChoice current)
        {
            if (previous.Target != null && stage != null)
            {
                Paint(previous.Target, previous.Target.GetComponent<Thing>().Color);
            }
            if (current.Target != null)
            {
                Paint(current.Target, Highlight);
            }
        }

        private void Paint(GameObject target, Color color) =>
            target.GetComponent<Renderer>().sharedMaterial = stage.MaterialOf(color);

        private void Tell(string latest)
        {
            news = latest;
            string held = player.HeldItem != null ? player.HeldItem.name : "nothing";
            stage.Caption = "WASD: walk   E: interact   1: hand   2: axe   3: sword   F: build a wall   R: night\n"
                + $"Holding {held}. Health: {health}. Berries: {berries}. Wood: {wood}.\n{news}";
        }

        private abstract class Thing : MonoBehaviour
        {
            public Color Color { get; set; }
        }

        private sealed class Resource : Thing, IInteractable
        {
        }

        private sealed class Workbench : Thing, IInteractable
        {
        }

        private sealed class Wounds : MonoBehaviour, IHitReceiver
        {
            public SurvivalSample Sample { get; set; } = null!;

            public void TakeHit(in NavHit hit) => Sample.TakeHit(hit);
        }
    }
}
