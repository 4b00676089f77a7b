-- name: SaveTask :exec
INSERT INTO tasks (id, kind, lane, priority, job_id, due_at) VALUES ($1, $2, $3, $4, $5, $6)
ON CONFLICT (id) DO UPDATE SET lane = excluded.lane, priority = excluded.priority, job_id = excluded.job_id, due_at = excluded.due_at;

-- name: DeleteTask :exec
DELETE FROM tasks WHERE id = $1;

-- name: PostponeTask :execrows
UPDATE tasks SET due_at = $3 WHERE id = $1 AND job_id = $2;

-- name: DueTasks :many
SELECT * FROM tasks WHERE due_at < $1 ORDER BY id LIMIT 500;

-- name: CountTasks :many
SELECT lane, COUNT(*) AS tasks FROM tasks GROUP BY lane;

-- name: Heartbeat :exec
INSERT INTO counters (name, value) VALUES ('heartbeat', $1) ON CONFLICT (name) DO UPDATE SET value = excluded.value;

-- name: Task :one
SELECT * FROM tasks WHERE id = $1;

-- name: CountTasksAhead :one
SELECT COUNT(*) FROM tasks WHERE lane = $1 AND (priority < $2 OR priority = $2 AND job_id < $3);
