"""Where data comes from: a folder, an archive, a URL, an S3 bucket or a DVC remote."""
