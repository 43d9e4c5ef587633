#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Foewise.Samples.Dungeon
{
    /// <summary>Shows a board as cubes: hidden until explored, dim out of sight, and red under an attack.</summary>
    internal sealed class DungeonView
    {
        private static readonly Color Floor = new Color(0.55f, 0.52f, 0.47f);
        private static readonly Color Wall = new Color(0.35f, 0.36f, 0.42f);
        private static readonly Color Water = new Color(0.2f, 0.45f, 0.8f);
        private static readonly Color Door = new Color(0.6f, 0.38f, 0.18f);
        private static readonly Color Trap = new Color(0.6f, 0.25f, 0.6f);
        private static readonly Color Stairs = new Color(0.95f, 0.9f, 0.5f);
        private static readonly Color Danger = new Color(0.95f, 0.25f, 0.2f);

        private readonly TileBoard board;
        private readonly SampleStage stage;
        private readonly Renderer[,] cubes;

        internal DungeonView(TileBoard board, SampleStage stage)
        {
            this.board = board;
            this.stage = stage;
            cubes = new Renderer[board.Area.Width, board.Area.Height];
            for (int x = 0; x < board.Area.Width; x++)
            {
                for (int y = 0; y < board.Area.Height; y++)
                {
                    GameObject cube = stage.Shape(PrimitiveType.Cube, "Tile", Vector3.zero, Vector3.one, Floor);
                    cubes[x, y] = cube.GetComponent<Renderer>();
                }
            }
        }

        internal void Hide()
        {
            foreach (Renderer cube in cubes)
            {
                cube.enabled = false;
            }
        }

        internal void Draw(TileTarget player, List<TileEnemy> enemies)
        {
            foreach (Vector2Int cell in board.ExploredCells())
            {
                Show(cell, Color.Lerp(Color.black, ColorAt(cell), 0.4f));
            }
            foreach (Vector2Int cell in player.Look())
            {
                Show(cell, ColorAt(cell));
            }
            foreach (TileEnemy enemy in enemies)
            {
                enemy.GetComponent<Renderer>().enabled = enemy.IsPlaced && player.Sees(enemy);
                if (enemy.IsPlaced && enemy.Board == board)
                {
                    foreach (Vector2Int cell in enemy.TelegraphedCells)
                    {
                        Show(cell, Danger);
                    }
                }
            }
        }

        private static Color ColorOf(TileDef tile) =>
            tile == TileDef.Wall ? Wall : tile == TileDef.Water ? Water : tile == TileDef.Door ? Door : Floor;

        private Color ColorAt(Vector2Int cell) => board.GetMark(cell) switch
        {
            DungeonFloor.Trap => Trap,
            DungeonFloor.Stairs => Stairs,
            _ => ColorOf(board.GetTile(cell)),
        };

        private void Show(Vector2Int cell, Color color)
        {
            Renderer cube = cubes[cell.x, cell.y];
            cube.enabled = true;
            cube.sharedMaterial = stage.MaterialOf(color);
            float height = board.GetTile(cell).IsOpaque ? 0.3f : -0.5f;
            cube.transform.position = board.CellToWorld(cell) + (Vector3.up * height);
        }
    }
}
