#nullable enable
using UnityEngine;

namespace Foewise
{
    /// <summary>
    /// Decides what the <see cref="TileEnemy"/> on the same object does in one state. Add, enable, disable or destroy
    /// a behaviour at any time. Derive from this class itself to add a state of your own.
    /// </summary>
    [RequireComponent(typeof(TileEnemy))]
    public abstract class BaseBehaviour : MonoBehaviour, ITileStrategy
    {
        private TileEnemy? enemy;

        /// <summary>The state that this behaviour decides, which must never change.</summary>
        public abstract EnemyState State { get; }

        /// <summary>The <see cref="TileEnemy"/> on this behaviour's object. Act through its methods.</summary>
        protected TileEnemy Enemy => enemy != null ? enemy : enemy = GetComponent<TileEnemy>();

        /// <summary>What the enemy perceives, and what the built-in behaviour would do.</summary>
        /// <remarks><c>Turn.Request.TargetCell()</c>, with parentheses, is a <see cref="Vector2Int"/>.</remarks>
        protected TileTurn Turn => Enemy.CurrentTurn();

        /// <summary>Returns true to stay, or changes the enemy's state. By default, the built-in check.</summary>
        /// <remarks>A state of your own has no built-in check, so by default it stays.</remarks>
        public virtual bool StateCheck() => State >= EnemyState.Custom || Turn.BuiltInCheck();

        /// <summary>Chooses one action, if the state holds. By default, the built-in action.</summary>
        public virtual void Action() => Turn.BuiltInAction();

        bool ITileStrategy.StateCheck(TileTurn turn)
        {
            TileEnemy asked = Enemy;
            asked.Turn = turn;
            try
            {
                // The check may take the enemy off the board.
                return StateCheck() && asked.isActiveAndEnabled && !asked.IsDying;
            }
            finally
            {
                asked.Turn = null;
            }
        }

        void ITileStrategy.Action(TileTurn turn)
        {
            TileEnemy asked = Enemy;
            asked.Turn = turn;
            try
            {
                Action();
            }
            finally
            {
                asked.Turn = null;
            }
        }

        /// <summary>Puts this behaviour in charge of its state. An override must call the base method.</summary>
        protected virtual void OnEnable() => Enemy.Add(this);

        /// <summary>Ends this behaviour's control of its state. An override must call the base method.</summary>
        protected virtual void OnDisable()
        {
            if (enemy != null)
            {
                enemy.Remove(this);
            }
        }
    }
}
