ARG BASE_IMAGE=docker.io/library/python:3.11-slim-bookworm
FROM ${BASE_IMAGE}

ENV PATH=/opt/venv/bin:$PATH
RUN python3 -m venv /opt/venv \
    && pip install --no-cache-dir "mlflow[auth]==3.19.0" boto3==1.44.23 "psycopg[binary]~=3.2"
COPY auth.ini /etc/mlflow/auth.ini

# The database's password reaches libpq as PGPASSWORD, so that no URI, and so no log, holds it.
ENV HOME=/tmp \
    MLFLOW_AUTH_CONFIG_PATH=/etc/mlflow/auth.ini \
    MLFLOW_BACKEND_STORE_URI=postgresql+psycopg://mlflow@postgres/mlflow \
    MLFLOW_DISABLE_TELEMETRY=true \
    MLFLOW_SERVER_ENABLE_JOB_EXECUTION=false

USER 10001:10001
WORKDIR /tmp
EXPOSE 5000
CMD ["mlflow", "server", "--app-name=basic-auth", "--serve-artifacts", "--host=0.0.0.0", "--port=5000", "--workers=2"]
