require_relative "db/vocabulary"

seeded_topics = 1..300
categories = 1..8
markdown = ->(user) { "#{user.sentence} **#{user.words(2)}** #{user.sentence}\n\n- #{user.words(3)}\n- `#{user.words(1)}`" }

Railgauge.scenario do
  sign_in do |user|
    # There are 100 accounts, so users beyond that share them.
    username = "user#{(user.number - 1) % 100 + 1}"
    user.get "/login", contains: "Sign in"
    user.post "/login", form: {username: username, password: "secret"}, redirect_to: "/latest"
    # Signing in resets the CSRF token, and this page carries the new one.
    user.get "/latest", contains: "Signed in as #{username}<"
  end

  action :latest, weight: 5 do |user|
    user.get "/latest", query: {page: user.rand(1..3)}, contains: '<tr class="topic"'
  end

  action :read_topic, weight: 8 do |user|
    user.get "/topics/#{user.rand(seeded_topics)}", query: {page: user.rand(1..2)}, contains: '<article class="post"'
  end

  action :search, weight: 2 do |user|
    query = Array.new(2) { user.pick(ForumVocabulary::WORDS) }.join(" ")
    user.get "/search", query: {q: query}, contains: "<mark>"
  end

  action :save_draft, weight: 2 do |user|
    user.put "/topics/#{user.rand(seeded_topics)}/draft.json",
      json: {draft: {markdown: markdown.call(user)}}, status: 200, contains: '"preview":'
  end

  action :reply, weight: 2 do |user|
    user.post "/topics/#{user.rand(seeded_topics)}/posts.json",
      json: {post: {markdown: markdown.call(user)}}, status: 201, contains: '"html":'
  end

  action :new_topic, weight: 1 do |user|
    topic = {title: "About #{user.words(4)}", category_id: user.rand(categories), markdown: markdown.call(user)}
    user.post "/topics", form: {topic: topic}, redirect_to: %r{/topics/\d+\z}
  end
end
