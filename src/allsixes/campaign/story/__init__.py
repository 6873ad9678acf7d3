"""What is round the rolls: pages, posts, whispers, pictures and the pause."""
