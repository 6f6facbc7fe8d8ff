# Measures each merge request of a Rails app on PostgreSQL, and keeps one comment up to date. Add it to .gitlab-ci.yml.
# It installs the gem file that `railgauge init --ci` packs into the repository.
#
# A job's own token cannot comment. Make a project access token with the role Reporter and the scope `api`, and store it
# as the masked variable RAILGAUGE_TOKEN for the environment railgauge-comment, so that the app's job does not get it.

railgauge:
  image: ruby:3.4
  services: [postgres:17]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  needs: []
  interruptible: true
  variables:
    GIT_DEPTH: "0"
    POSTGRES_HOST_AUTH_METHOD: trust
    RAILGAUGE_MASTER_KEY: optional
    DATABASE_SERVER: postgresql://postgres@postgres:5432
    XDG_CACHE_HOME: $CI_PROJECT_DIR/tmp/railgauge-cache
  cache:
    key:
      files: [Gemfile.lock]
      prefix: railgauge
    paths: [tmp/railgauge-cache]
    when: always
  before_script:
    # Add what else the app needs, such as Node and `yarn install`.
    - apt-get update -qq && apt-get install -y -qq --no-install-recommends postgresql-client libvips
    - gem install --no-document .github/railgauge/railgauge-*.gem
  script:
    # A merged results pipeline names the target's commit. Any other runs on the branch, whose base is where it forked.
    - base="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
    - mkdir -p railgauge-runs
    - >-
      railgauge compare . "name=base,ref=$base" name=change,ref=HEAD
      --database-server "$DATABASE_SERVER" --allow postgres:5432
      --fail-on worse --budget 15m --explain --format comment --junit railgauge-runs/junit.xml
      --out railgauge-runs/merge-request > railgauge-runs/comment.md
  after_script:
    # The app's data and assets stay out of the cache, which other branches can read.
    - rm -rf tmp/railgauge-cache/railgauge/setup tmp/railgauge-cache/railgauge/rows
  artifacts:
    when: always
    paths: [railgauge-runs]
    reports:
      junit: railgauge-runs/junit.xml

.railgauge-comment:
  image: alpine:3
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event" && $CI_MERGE_REQUEST_SOURCE_PROJECT_ID == $CI_PROJECT_ID
      when: always
  environment:
    name: railgauge-comment
    action: access
  variables:
    GIT_STRATEGY: empty
  before_script:
    - apk add --no-cache curl jq
  script:
    - |
      request="projects/$CI_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID"
      api() {
        path="$1"
        shift
        curl --silent --show-error --fail --header "PRIVATE-TOKEN: $RAILGAUGE_TOKEN" --url "$CI_API_V4_URL/$path" "$@"
      }
      commit="${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}"
      latest=$(api "$request")
      if [ "$(printf '%s' "$latest" | jq -r .sha)" != "$commit" ]; then exit 0; fi

      mark='<!-- railgauge -->'
      user=$(api user)
      page=1
      while :; do
        notes=$(api "$request/notes?per_page=100&page=$page")
        own=$(printf '%s' "$notes" | jq --arg mark "$mark" --argjson user "$user" \
          'first(.[] | select(.author.id == $user.id and (.body | startswith($mark))) | .id)')
        if [ -n "$own" ] || [ "$(printf '%s' "$notes" | jq length)" -lt 100 ]; then break; fi
        page=$((page + 1))
      done

      text=$(printf '### Railgauge: no verdict\n\n%s' "$WITHOUT_RESULT")
      if [ -s railgauge-runs/comment.md ]; then text=$(cat railgauge-runs/comment.md); fi
      footer="For commit $commit. [The pipeline]($CI_PIPELINE_URL) has the details."
      body=$(printf '%s\n%s\n\n%s' "$mark" "$text" "$footer")
      method=POST
      if [ -n "$own" ]; then method=PUT; fi
      jq -n --arg body "$body" '{body: $body}' |
        api "$request/notes${own:+/$own}" --request "$method" --json @- --output /dev/null

# A cancelled pipeline runs no later job, so the last verdict is taken down first.
railgauge-pending:
  extends: .railgauge-comment
  needs: []
  variables:
    WITHOUT_RESULT: The latest commit has not been measured yet.

railgauge-comment:
  extends: .railgauge-comment
  needs: [railgauge, railgauge-pending]
  variables:
    WITHOUT_RESULT: The change could not be measured. The job's log says why.
