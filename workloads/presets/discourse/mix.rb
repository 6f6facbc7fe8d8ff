# frozen_string_literal: true

require_relative "session"

topics = DiscourseSession::TOPICS

Railgauge.scenario do
  sign_in { |user| DiscourseSession.sign_in(user) }

  action :latest do |user|
    user.get "/latest.json", query: {order: "default"}, headers: user.memory[:headers], contains: '"topic_list":'
  end

  action :read_topic do |user|
    user.get "/t/#{user.rand(topics)}.json", query: {track_visit: true}, headers: user.memory[:headers], contains: '"post_stream":'
  end

  action :save_draft do |user|
    draft = {draft_key: "topic_#{user.rand(topics)}", sequence: 1_000_000, data: JSON.generate(reply: user.paragraph, action: "reply")}
    user.post "/draft.json", form: draft, headers: user.memory[:headers], contains: '"success":"OK"'
  end

  action :reply do |user|
    user.post "/posts", form: {raw: user.paragraph, topic_id: user.rand(topics)}, headers: user.memory[:headers], contains: '"cooked":'
  end

  action :new_topic do |user|
    user.post "/posts", form: {title: "About #{user.words(6)}", raw: user.paragraph}, headers: user.memory[:headers], contains: '"cooked":'
  end
end
