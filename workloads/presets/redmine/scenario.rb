# frozen_string_literal: true

issues = 900_001..900_200
words = %w[release build deploy cache query report filter export]

Railgauge.scenario do
  sign_in do |user|
    user.get "/login"
    # Redmine answers a wrong password with 200.
    user.post "/login", form: {username: "railgauge#{user.number}", password: "Railgauge-sample-1"}, redirect_to: "/my/page"
    user.get "/projects/railgauge", contains: 'id="loggedas"'
  end

  action :list, weight: 3 do |user|
    user.get "/projects/railgauge/issues", query: {page: user.rand(1..4)}, contains: '<tr id="issue-'
  end

  action :read, weight: 3 do |user|
    user.get "/issues/#{user.rand(issues)}", contains: 'id="history"'
  end

  action :search do |user|
    user.get "/projects/railgauge/search", query: {q: user.pick(words), issues: 1}, contains: 'class="highlight'
  end

  action :add_note do |user|
    issue = user.rand(issues)
    user.patch "/issues/#{issue}", form: {issue: {notes: user.paragraph}}, redirect_to: "/issues/#{issue}"
  end

  action :create_issue do |user|
    user.post "/projects/railgauge/issues", form: {issue: {subject: user.words(5), description: user.paragraph}}, redirect_to: %r{\A/issues/\d+\z}
  end

  action :wiki do |user|
    user.get "/projects/railgauge/wiki/Page_#{user.rand(1..10)}", contains: 'class="wiki wiki-page"'
  end
end
